// Which objects each pointer of the whole program may lead to. An object is a variable, or all that
// one call of malloc in the source ever gives.
#pragma once

#include <llvm/IR/Module.h>

#include <set>

namespace smyle::compiler::parallelizer {

// Follows each object's address through arithmetic, arguments, results and global pointers. Where
// it goes anywhere else it has escaped, and a pointer from anywhere else may lead to it.
class Origins {
 public:
  // `keeps_pointers` says whether a call to a function with no body may.
  Origins(llvm::Module& module, llvm::function_ref<bool(const llvm::CallBase&)> keeps_pointers);

  // Whether the two could ever lead to one object, at the same time or at different times.
  bool may_overlap(const llvm::Value* first, const llvm::Value* second) const;

 private:
  using Objects = std::set<const llvm::Value*>;  // Null stands for all that have escaped.

  void seed(llvm::Function& function);
  void reach(const llvm::Value* pointer, const llvm::Value* object);
  bool follow(const llvm::Use& use, const llvm::Value* object);
  bool follow_into(const llvm::CallBase& call, const llvm::Use& use, const llvm::Value* object);
  bool may_have_escaped(const Objects& objects) const;

  llvm::function_ref<bool(const llvm::CallBase&)> keeps_pointers_;
  llvm::DenseMap<const llvm::Value*, Objects> objects_;
  llvm::DenseSet<const llvm::Value*> global_pointers_;
  Objects escaped_{nullptr};
  std::vector<std::pair<const llvm::Value*, const llvm::Value*>> pending_;
};

bool is_allocation(const llvm::Function& function);

}  // namespace smyle::compiler::parallelizer
