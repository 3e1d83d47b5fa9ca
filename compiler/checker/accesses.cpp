#include "compiler/checker/accesses.hpp"

#include "compiler/passes/instructions.hpp"

namespace smyle::compiler {

using namespace llvm;

namespace {

AtomicOrdering atomic_ordering(const Instruction& instruction) {
  if (const auto* load = dyn_cast<LoadInst>(&instruction)) return load->getOrdering();
  if (const auto* store = dyn_cast<StoreInst>(&instruction)) return store->getOrdering();
  if (const auto* update = dyn_cast<AtomicRMWInst>(&instruction)) return update->getOrdering();
  if (const auto* fence = dyn_cast<FenceInst>(&instruction)) return fence->getOrdering();
  return cast<AtomicCmpXchgInst>(instruction).getMergedOrdering();
}

SmallVector<Access, 2> bulk_accesses_of(CallInst& call) {
  const StringRef name = declared_callee(call);
  const bool copies = isa<MemTransferInst>(call) || name == "memcpy" || name == "memmove";
  if ((!copies && !isa<MemSetInst>(call) && name != "memset") || call.arg_size() < 3) return {};
  Value* size = call.getArgOperand(2);
  const Access write{&call.getArgOperandUse(0), size, {.writes = true, .is_bulk = true}};
  if (!copies) return {write};
  return {{&call.getArgOperandUse(1), size, {.reads = true, .is_bulk = true}}, write};
}

}  // namespace

Site ordering_of(const Instruction& instruction) {
  const AtomicOrdering ordering = atomic_ordering(instruction);
  return {.is_atomic = instruction.isAtomic(),
          .acquires = isAcquireOrStronger(ordering) && !isa<StoreInst>(instruction),
          .releases = isReleaseOrStronger(ordering) && !isa<LoadInst>(instruction),
          .within_group =
              getAtomicSyncScopeID(&instruction).value_or(SyncScope::System) != SyncScope::System};
}

SmallVector<Access, 2> accesses_of(Instruction& instruction) {
  if (auto* call = dyn_cast<CallInst>(&instruction)) return bulk_accesses_of(*call);
  if (!accessed_address(instruction)) return {};
  const bool is_store = isa<StoreInst>(instruction);
  const bool is_update = !is_store && !isa<LoadInst>(instruction);
  Type* type = is_update ? instruction.getOperand(1)->getType() : getLoadStoreType(&instruction);
  const auto& layout = instruction.getDataLayout();
  const uint64_t size = layout.getTypeStoreSize(type);

  Site site = ordering_of(instruction);
  const auto* update = dyn_cast<AtomicRMWInst>(&instruction);
  const bool only_replaces =
      update && update->getOperation() == AtomicRMWInst::Xchg && update->use_empty();
  site.reads = !is_store && !only_replaces;
  site.writes = is_store || is_update;
  site.alignment = is_update ? size : getLoadStoreAlignment(&instruction).value();
  // Clang may know that a variable is better aligned than its type needs.
  site.alignment = std::min<uint64_t>(site.alignment, PowerOf2Ceil(size));
  return {{&instruction.getOperandUse(is_store),
           ConstantInt::get(layout.getIntPtrType(instruction.getContext()), size), site}};
}

bool is_surely_within(const Access& access, const Value& object, uint64_t bytes) {
  const auto& layout = access.instruction().getDataLayout();
  const Value* pointer = access.pointer->get();
  APInt offset(layout.getIndexTypeSizeInBits(pointer->getType()), 0);
  const auto* size = dyn_cast<ConstantInt>(access.size);
  return pointer->stripAndAccumulateConstantOffsets(layout, offset, true) == &object && size &&
         size->getZExtValue() <= bytes && offset.ule(bytes - size->getZExtValue());
}

uint64_t variable_bytes(const Value& object) {
  if (const auto* variable = dyn_cast<AllocaInst>(&object)) {
    return variable->getAllocationSize(variable->getDataLayout()).value_or(TypeSize::getZero());
  }
  const auto* variable = dyn_cast<GlobalVariable>(&object);
  if (!variable || variable->isDeclaration()) return 0;
  return variable->getDataLayout().getTypeAllocSize(variable->getValueType());
}

// A function's static is called function.name, and LLVM puts suffixes such as .i and .1 on copies.
std::string variable_name(const Value& variable) {
  StringRef name = variable.getName();
  if (isa<GlobalVariable>(variable)) {
    if (name.starts_with(".")) return "";
    name.consume_front("__const.");
    const StringRef rest = name.split('.').second;
    if (!rest.empty() && !isDigit(rest.front())) name = rest;
  }
  return name.split('.').first.str();
}

SmallVector<Instruction*> polls_behind(ArrayRef<Value*> values) {
  SmallVector<Instruction*> polls;
  SetVector<Value*> sources(values.begin(), values.end());
  for (size_t index = 0; index < sources.size(); ++index) {
    auto* instruction = dyn_cast<Instruction>(sources[index]);
    if (!instruction) continue;
    if (!accessed_address(*instruction)) {
      sources.insert_range(instruction->operand_values());
    } else if (instruction->isAtomic() || instruction->isVolatile()) {
      polls.push_back(instruction);
    }
  }
  return polls;
}

bool is_idle(const Loop& loop) {
  const auto changes_nothing = [](const Instruction& instruction) {
    const auto* update = dyn_cast<AtomicRMWInst>(&instruction);
    return isa<LoadInst, FenceInst, AtomicCmpXchgInst>(instruction) ||
           (update && update->getOperation() == AtomicRMWInst::Xchg) ||
           !instruction.mayHaveSideEffects();
  };
  return loop.getHeader()->phis().empty() &&
         all_of(loop.blocks(), [&](BasicBlock* block) { return all_of(*block, changes_nothing); });
}

uint32_t TableBuilder::add(Site site, const Instruction& instruction) {
  site.place = place_of(instruction);
  tables.sites.push_back(site);
  return tables.sites.size() - 1;
}

uint32_t TableBuilder::place_of(const Instruction& instruction) {
  const DILocation* location = instruction.getDebugLoc();
  const DIFile* file = location ? location->getFile() : nullptr;
  const unsigned line = location ? location->getLine() : 0;
  const auto [place, is_new] = places_.try_emplace({file, line}, tables.places.size());
  if (!is_new) return place->second;

  auto& lines = lines_[file];
  if (file && lines.empty()) file->getSource().value_or("").split(lines, '\n');
  constexpr size_t longest_text = 200;
  const StringRef text = line - 1 < lines.size() ? lines[line - 1] : "";
  tables.places.push_back(
      {file ? file->getFilename().str() : "", line, text.trim().take_front(longest_text).str()});
  return place->second;
}

}  // namespace smyle::compiler
