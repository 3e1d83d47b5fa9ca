// The two calls by which linear code speaks of lanes. The linearising pass writes them, and the
// widening pass removes them.
//
//   call void @smyle.mask(i1 %m)     first in a block: only the lanes in which %m holds run it
//   call i1 @smyle.any(i1 %m)        whether %m holds in any lane
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "compiler/passes/instructions.hpp"

namespace smyle::compiler {

inline bool is_mask(const llvm::Instruction& instruction) {
  return declared_callee(instruction) == "smyle.mask";
}

inline bool is_any(const llvm::Instruction& instruction) {
  return declared_callee(instruction) == "smyle.any";
}

// Null if every lane runs the block.
llvm::Value* mask_of(const llvm::BasicBlock& block);

void emit_mask(llvm::IRBuilder<>& builder, llvm::Value* mask);
llvm::Value* emit_any(llvm::IRBuilder<>& builder, llvm::Value* mask);

}  // namespace smyle::compiler
