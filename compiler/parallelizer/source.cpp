#include "compiler/parallelizer/source.hpp"

#include <llvm/IR/DebugInfoMetadata.h>

namespace smyle::compiler::parallelizer {

using namespace llvm;

bool is_built_in(const Function& function) {
  return function.getName().starts_with("_Z") && function.getSubprogram() == nullptr;
}

std::vector<Function*> user_functions(Module& module) {
  std::vector<Function*> found;
  for (Function& function : module) {
    if (!function.isDeclaration() && function.getSubprogram()) found.push_back(&function);
  }
  return found;
}

unsigned line_of(const DebugLoc& place) { return place ? place.getLine() : 0; }

std::pair<std::string, unsigned> file_and_line(const DebugLoc& place) {
  return {place ? place->getFilename().str() : "", line_of(place)};
}

std::string line_text(const Instruction& instruction) {
  for (const auto* near = &instruction; near != nullptr; near = near->getNextNode()) {
    const auto [file, line] = file_and_line(near->getDebugLoc());
    if (line == 0) continue;
    const bool is_at_home = file == near->getFunction()->getSubprogram()->getFilename();
    return fmt::format("{}{}", is_at_home ? "line " : file + ":", line);
  }
  return "a line";
}

}  // namespace smyle::compiler::parallelizer
