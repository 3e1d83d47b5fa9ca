#include "compiler/parallelizer/localise_globals.hpp"

namespace smyle::compiler::parallelizer {

using namespace llvm;

namespace {

// A loop's accesses to one global scalar, by name.
struct NamedAccesses {
  const Loop* loop;
  GlobalVariable* variable;
  std::vector<Instruction*> accesses;
};

std::vector<NamedAccesses> unshared_globals(const Loop& loop, const Effects& effects,
                                            const DenseSet<Instruction*>& taken) {
  MapVector<GlobalVariable*, std::vector<Instruction*>> named;
  Effect others;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      if (taken.contains(&instruction)) continue;
      auto* variable = dyn_cast_or_null<GlobalVariable>(getLoadStorePointerOperand(&instruction));
      if (variable && !variable->isConstant() &&
          variable->getValueType() == getLoadStoreType(&instruction) && !instruction.isVolatile() &&
          !instruction.isAtomic()) {
        named[variable].push_back(&instruction);
      } else {
        others.add(effects.of(instruction));
      }
    }
  }
  std::vector<NamedAccesses> found;
  if (!others.obstacle.empty() || !loop.isLoopSimplifyForm()) return found;
  for (const auto& [variable, accesses] : named) {
    Effect own;
    for (Instruction* access : accesses) own.add(effects.of(*access));
    if (!effects.conflict(own, others)) found.push_back({&loop, variable, accesses});
  }
  return found;
}

}  // namespace

void localise_globals(Function& function, const Effects& effects) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  DenseSet<Instruction*> taken;
  std::vector<NamedAccesses> chosen;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    for (NamedAccesses& each : unshared_globals(*loop, effects, taken)) {
      taken.insert_range(each.accesses);
      chosen.push_back(std::move(each));
    }
  }
  for (const auto& [loop, variable, accesses] : chosen) {
    Type* type = variable->getValueType();
    IRBuilder<> builder(&function.getEntryBlock().front());
    Value* local = builder.CreateAlloca(type);
    builder.SetInsertPoint(loop->getLoopPreheader()->getTerminator());
    builder.CreateStore(builder.CreateLoad(type, variable), local);
    for (Instruction* access : accesses) access->setOperand(access->getNumOperands() - 1, local);
    if (none_of(accesses, IsaPred<StoreInst>)) continue;
    SmallVector<BasicBlock*> exits;
    loop->getUniqueExitBlocks(exits);
    for (BasicBlock* exit : exits) {
      builder.SetInsertPoint(exit->getFirstInsertionPt());
      builder.CreateStore(builder.CreateLoad(type, local), variable);
    }
  }
}

}  // namespace smyle::compiler::parallelizer
