#pragma once

#include "compiler/parallelizer/loops/plan.hpp"

namespace smyle::compiler::parallelizer {

// What it takes to move a loop's work into functions of its own, for cores or for lanes.
class LoopOutliner {
 public:
  LoopOutliner(LoopPlan& plan, Twins& twins)
      : plan_(plan),
        loop_(plan.loop),
        source_(*loop_.getHeader()->getParent()),
        twins_(twins),
        builder_(source_.getContext()) {}

 protected:
  // Just before the loop.
  llvm::Value* compute(const llvm::SCEV* value) {
    return compute_before(value, loop_, plan_.nest.analyses().evolution);
  }
  // A value of the source's, where the builder is.
  llvm::Value* fetch(llvm::Value* original) { return frame_.load(builder_, original); }
  llvm::Value* initial(const llvm::PHINode* phi) {
    return phi->getIncomingValueForBlock(loop_.getLoopPreheader());
  }
  llvm::Value* next(const llvm::PHINode* phi) {
    return phi->getIncomingValueForBlock(loop_.getLoopLatch());
  }

  LoopPlan& plan_;
  llvm::Loop& loop_;
  llvm::Function& source_;
  Twins& twins_;
  llvm::IRBuilder<> builder_;
  Frame frame_;
};

}  // namespace smyle::compiler::parallelizer
