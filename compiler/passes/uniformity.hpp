// Which values and branches are the same for all work-items that reach them together.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Function.h>

namespace smyle::compiler {

// A value varies if it depends on a varying parameter, on private memory or on an atomic or
// volatile access, or if it merges paths that a varying branch chose between. Any other load from a
// uniform address is uniform, since items that saw different values would be in a data race.
class Uniformity {
 public:
  // The function is in loop-closed SSA form, so a value that leaves a loop does so through a phi.
  Uniformity(llvm::Function& function, llvm::ArrayRef<unsigned> varying_parameters);

  bool varies(const llvm::Value* value) const { return varying_.contains(value); }
  bool branch_varies(const llvm::BasicBlock* block) const { return varies(block->getTerminator()); }
  // Whether some items may run the block while others skip it.
  bool is_partial(const llvm::BasicBlock* block) const { return partial_.contains(block); }

 private:
  void find_varying(llvm::Function& function, llvm::ArrayRef<unsigned> varying_parameters);
  void find_partial(llvm::Function& function);

  llvm::DenseSet<const llvm::Value*> varying_;
  llvm::DenseSet<const llvm::BasicBlock*> partial_;
};

bool is_irreducible(llvm::Function& function);

}  // namespace smyle::compiler
