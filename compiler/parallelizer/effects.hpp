// What each instruction may do besides giving its value, calls included.
#pragma once

#include <llvm/ADT/SetVector.h>

#include "compiler/parallelizer/origins.hpp"

namespace smyle::compiler::parallelizer {

// Some part of whatever a pointer leads to. The pointer may be a callee's value.
using Touch = std::pair<llvm::Value*, bool /* writes */>;

struct Effect {
  llvm::SetVector<Touch, llvm::SmallVector<Touch, 2>, std::set<Touch>> touches;
  bool prints = false;
  std::string obstacle;  // If it must stay in its place, why: "calls malloc".

  bool add(const Effect& other);  // Whether that changed this.
};

class Effects {
 public:
  explicit Effects(llvm::Module& module);

  Effect of(llvm::Instruction& instruction) const;
  // Whether the order of the two can matter.
  bool conflict(const Effect& first, const Effect& second) const;
  const Origins& origins() const { return origins_; }

 private:
  Effect of_call(llvm::CallInst& call) const;
  Effect summarise(llvm::Function& function) const;

  Origins origins_;
  llvm::DenseMap<const llvm::Function*, Effect> summaries_;  // Without their own variables.
};

}  // namespace smyle::compiler::parallelizer
