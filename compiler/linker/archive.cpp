#include "compiler/linker/archive.hpp"

#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

#include "compiler/linker/bitcode.hpp"
#include "support/serial.hpp"

namespace smyle::compiler {
namespace {

// An archive is a count, that many of these in order of key, and the modules.
struct Member {
  uint64_t key;
  uint32_t offset;
  uint32_t size;
};

// The same for all overloads, whose symbols start _Z<length><name>. Names whose keys collide just
// share a module.
uint64_t key_of(llvm::StringRef symbol) {
  size_t length = 0;
  if (symbol.consume_front("_Z") && !symbol.consumeInteger(10, length)) {
    symbol = symbol.take_front(length);
  }
  return llvm::xxh3_64bits(symbol);
}

// Declares in a member whatever its code refers to, as copying comes upon it.
class Declarer final : public llvm::ValueMaterializer {
 public:
  explicit Declarer(llvm::Module& member) : member_(member) {}

  llvm::Value* materialize(llvm::Value* value) override {
    if (const auto* function = llvm::dyn_cast<llvm::Function>(value)) {
      auto* copy =
          llvm::Function::Create(function->getFunctionType(), llvm::GlobalValue::ExternalLinkage,
                                 function->getName(), member_);
      copy->copyAttributesFrom(function);
      return copy;
    }
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(value)) {
      auto* copy = new llvm::GlobalVariable(
          member_, variable->getValueType(), variable->isConstant(),
          llvm::GlobalValue::ExternalLinkage, nullptr, variable->getName(), nullptr,
          llvm::GlobalValue::NotThreadLocal, variable->getAddressSpace());
      copy->copyAttributesFrom(variable);
      return copy;
    }
    return nullptr;
  }

 private:
  llvm::Module& member_;
};

Bytes extract(const llvm::Module& library, std::span<llvm::GlobalObject* const> definitions) {
  llvm::Module member("", library.getContext());
  member.setTargetTriple(library.getTargetTriple());
  member.setDataLayout(library.getDataLayout());
  Declarer declarer(member);
  llvm::ValueToValueMapTy copies;
  const auto copy = [&](const llvm::Constant* constant) {
    return llvm::MapValue(constant, copies, llvm::RF_None, nullptr, &declarer);
  };
  for (llvm::GlobalObject* definition : definitions) {
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(definition)) {
      llvm::cast<llvm::GlobalVariable>(copy(variable))
          ->setInitializer(copy(variable->getInitializer()));
      continue;
    }
    const auto* function = llvm::cast<llvm::Function>(definition);
    auto* clone = llvm::cast<llvm::Function>(copy(function));
    for (const auto [from, to] : llvm::zip(function->args(), clone->args())) copies[&from] = &to;
    llvm::SmallVector<llvm::ReturnInst*> returns;
    llvm::CloneFunctionInto(clone, function, copies, llvm::CloneFunctionChangeType::ClonedModule,
                            returns, "", nullptr, nullptr, &declarer);
  }
  return write_bitcode(member);
}

}  // namespace

Bytes make_archive(llvm::Module& library) {
  if (!library.alias_empty()) llvm::report_fatal_error("no built-in may be an alias");
  std::map<uint64_t, std::vector<llvm::GlobalObject*>> groups;
  for (llvm::GlobalObject& object : library.global_objects()) {
    if (object.isDeclaration()) continue;
    if (object.hasLocalLinkage()) object.setName("builtin." + object.getName());
    object.setLinkage(llvm::GlobalValue::ExternalLinkage);
    groups[key_of(object.getName())].push_back(&object);
  }

  std::vector<Member> members;
  Bytes modules;
  const size_t index_bytes = sizeof(uint64_t) + groups.size() * sizeof(Member);
  for (const auto& [key, definitions] : groups) {
    const Bytes bitcode = extract(library, definitions);
    members.push_back({key, static_cast<uint32_t>(index_bytes + modules.size()),
                       static_cast<uint32_t>(bitcode.size())});
    llvm::append_range(modules, bitcode);
    modules.resize(llvm::alignTo(modules.size(), alignof(Member)));
  }
  Bytes archive = encode<uint64_t>(members.size());
  llvm::append_range(archive, std::as_bytes(std::span(members)));
  llvm::append_range(archive, modules);
  return archive;
}

std::optional<ByteView> find_in_archive(ByteView archive, llvm::StringRef symbol) {
  ByteView index = archive;
  const auto count = serial::read<uint64_t>(index);
  const std::span members(reinterpret_cast<const Member*>(index.data()), count);
  const uint64_t key = key_of(symbol);
  const auto member = std::ranges::lower_bound(members, key, {}, &Member::key);
  if (member == members.end() || member->key != key) return std::nullopt;
  return archive.subspan(member->offset, member->size);
}

}  // namespace smyle::compiler
