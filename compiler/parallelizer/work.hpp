// Estimates of the cycles that code takes. They decide only what is worth a launch, never what is
// safe. Every arm of a branch counts, and a loop that cannot be counted is taken to be long.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/LoopInfo.h>

namespace llvm {
class SCEV;
class ScalarEvolution;
}  // namespace llvm

namespace smyle::compiler::parallelizer {

using Headers = llvm::DenseSet<const llvm::BasicBlock*>;

class Work {
 public:
  // The loops with these headers count as shared among many cores.
  Work(llvm::Module& module, const Headers& parallel);

  uint64_t of(const llvm::Instruction& instruction) const;
  uint64_t of(const llvm::Loop& loop) const { return loops_.lookup(loop.getHeader()); }
  // What the block adds to one pass through `level`, which is null for a function's body.
  uint64_t of(const llvm::BasicBlock& block, const llvm::Loop* level,
              const llvm::LoopInfo& loops) const;

  // These can be computed just before the loop, from the bounds that it then has.
  struct Estimate {
    const llvm::SCEV* cycles;
    llvm::DenseMap<const llvm::Loop*, const llvm::SCEV*> mean_trips;  // Of those inside too.
  };
  Estimate at_run_time(const llvm::Loop& loop, llvm::ScalarEvolution& evolution) const;

 private:
  class Estimator;

  void measure(llvm::Function& function, const Headers& parallel);

  llvm::DenseMap<const llvm::Function*, uint64_t> functions_;
  llvm::DenseMap<const llvm::BasicBlock*, uint64_t> loops_;
};

}  // namespace smyle::compiler::parallelizer
