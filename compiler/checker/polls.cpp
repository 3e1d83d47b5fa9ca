#include "compiler/checker/polls.hpp"

#include "compiler/passes/instructions.hpp"

namespace smyle::compiler {

using namespace llvm;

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

}  // namespace smyle::compiler
