// Every built-in that Clang declares for a kernel has a definition under the name that it asks for.
#include <clang/AST/Mangle.h>
#include <clang/Frontend/ASTUnit.h>
#include <clang/Sema/Lookup.h>
#include <clang/Tooling/Tooling.h>
#include <gmock/gmock.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <set>

namespace smyle::builtins {
namespace {

struct Dialect {
  std::string triple;
  std::string version;
};

std::unique_ptr<clang::ASTUnit> parse(const Dialect& dialect, std::vector<std::string> options) {
  options.insert(options.end(), {"--target=" + dialect.triple, "-cl-std=" + dialect.version,
                                 "-resource-dir", CLANG_RESOURCE_FOLDER});
  return clang::tooling::buildASTFromCodeWithArgs("", options, "empty.cl");
}

// Clang cannot list what it declares, but it can look up each name in the big header.
const std::set<std::string>& function_names() {
  static const auto names = [] {
    const auto header = parse({"spir64", "CL3.0"}, {"-cl-no-stdinc", "-include", "opencl-c.h"});
    std::set<std::string> found;
    for (const auto* declaration : header->getASTContext().getTranslationUnitDecl()->decls())
      if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
        found.insert(function->getNameAsString());
    return found;
  }();
  return names;
}

// Clang declares the image functions even where it rejects their types.
bool is_for_others(const std::string& name) {
  return name.starts_with("get_") || name.ends_with("barrier") || name == "printf" ||
         name.find("_image") != std::string::npos;
}

std::set<std::string> declared_symbols(const Dialect& dialect) {
  const auto unit = parse(dialect, {"-Xclang", FEATURES});
  auto& context = unit->getASTContext();
  clang::ASTNameGenerator mangler(context);
  std::set<std::string> symbols;
  for (const auto& name : function_names()) {
    if (is_for_others(name)) continue;
    clang::LookupResult overloads(unit->getSema(), &context.Idents.get(name), {},
                                  clang::Sema::LookupOrdinaryName);
    unit->getSema().LookupBuiltin(overloads);
    for (const auto* overload : overloads) symbols.insert(mangler.getName(overload));
  }
  return symbols;
}

class Library : public testing::TestWithParam<std::tuple<const char*, const char*>> {};

TEST_P(Library, DefinesEveryDeclaredFunction) {
  const Dialect dialect{std::get<0>(GetParam()), std::get<1>(GetParam())};
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  const auto library =
      llvm::getLazyIRFileModule(LIBRARY_FOLDER "/" + dialect.triple + ".bc", error, context);
  ASSERT_TRUE(library) << error.getMessage().str();

  auto missing = declared_symbols(dialect);
  ASSERT_TRUE(missing.contains("_Z5clampDv4_fff"));
  for (const auto& function : *library)
    if (!function.isDeclaration() && function.hasExternalLinkage())
      missing.erase(function.getName().str());
  EXPECT_TRUE(missing.empty()) << llvm::join(missing, "\n");
}

INSTANTIATE_TEST_SUITE_P(Dialects, Library,
                         testing::Combine(testing::Values("spir", "spir64"),
                                          testing::Values("CL1.1", "CL1.2", "CL3.0")));

}  // namespace
}  // namespace smyle::builtins
