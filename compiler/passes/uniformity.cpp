#include "compiler/passes/uniformity.hpp"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/CycleAnalysis.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/IR/PassInstrumentation.h>

#include "compiler/passes/atomics.hpp"
#include "compiler/vectoriser/markers.hpp"

namespace smyle::compiler {

using namespace llvm;

namespace {

bool is_source_of_variation(const Instruction& instruction) {
  if (isa<AllocaInst>(instruction) || instruction.isAtomic() || instruction.isVolatile()) {
    return true;
  }
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call && !call->onlyReadsMemory();
}

// After one of these, a plain load may see what another item wrote just before, with no race.
bool may_acquire(const Instruction& instruction) {
  return acquires(instruction) || isa<FenceInst>(instruction) ||
         declared_callee(instruction).starts_with("__smyle_mutex_");
}

// Presents work-items to LLVM's analysis as the threads of a GPU.
class WorkItemsAsThreads final : public TargetTransformInfoImplCRTPBase<WorkItemsAsThreads> {
 public:
  WorkItemsAsThreads(const Function& function, ArrayRef<unsigned> varying_parameters)
      : TargetTransformInfoImplCRTPBase(function.getDataLayout()),
        varying_parameters_(varying_parameters),
        loads_vary_(any_of(instructions(function), may_acquire)) {}

  bool hasBranchDivergence(const Function*) const override { return true; }

  InstructionUniformity getInstructionUniformity(const Value* value) const override {
    const auto* argument = dyn_cast<Argument>(value);
    if (!argument && is_any(*cast<Instruction>(value))) return InstructionUniformity::AlwaysUniform;
    const bool varies = argument ? is_contained(varying_parameters_, argument->getArgNo())
                                 : (loads_vary_ && isa<LoadInst>(value)) ||
                                       is_source_of_variation(*cast<Instruction>(value));
    return varies ? InstructionUniformity::NeverUniform : InstructionUniformity::Default;
  }

 private:
  ArrayRef<unsigned> varying_parameters_;
  bool loads_vary_;
};

}  // namespace

Uniformity::Uniformity(Function& function, ArrayRef<unsigned> varying_parameters) {
  find_varying(function, varying_parameters);
  find_partial(function);
}

void Uniformity::find_varying(Function& function, ArrayRef<unsigned> varying_parameters) {
  for (const unsigned index : varying_parameters) varying_.insert(function.getArg(index));
  if (is_irreducible(function)) {  // Values leave such cycles through no phi: trust none.
    for (const auto& instruction : instructions(function)) varying_.insert(&instruction);
    return;
  }
  FunctionAnalysisManager analyses;
  analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return DominatorTreeAnalysis(); });
  analyses.registerPass([] { return CycleAnalysis(); });
  analyses.registerPass([&] {
    return TargetIRAnalysis([&](const Function&) {
      return TargetTransformInfo(
          std::make_unique<WorkItemsAsThreads>(function, varying_parameters));
    });
  });
  auto info = UniformityInfoAnalysis().run(function, analyses);
  for (const auto& instruction : instructions(function)) {
    if (info.isDivergent(&instruction)) varying_.insert(&instruction);
  }
}

// The blocks that depend for their control on a varying branch, directly or through others.
void Uniformity::find_partial(Function& function) {
  const PostDominatorTree post_dominators(function);
  SetVector<BasicBlock*> deciders;
  for (auto& block : function) {
    if (branch_varies(&block)) deciders.insert(&block);
  }
  for (size_t index = 0; index < deciders.size(); ++index) {
    const auto* join = post_dominators[deciders[index]]->getIDom();
    for (auto* successor : successors(deciders[index])) {
      for (auto* node = post_dominators[successor]; node != join; node = node->getIDom()) {
        partial_.insert(node->getBlock());
        deciders.insert(node->getBlock());
      }
    }
  }
}

bool is_irreducible(Function& function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  ReversePostOrderTraversal<const Function*> order(&function);
  return containsIrreducibleCFG<const BasicBlock*>(order, loops);
}

}  // namespace smyle::compiler
