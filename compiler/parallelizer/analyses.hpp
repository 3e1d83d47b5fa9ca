#pragma once

#include "compiler/passes/analyses.hpp"

namespace smyle::compiler::parallelizer {

// Whether code just before the loop can compute the expression, with no risk.
bool is_known_before(const llvm::SCEV* expression, const llvm::Loop& loop,
                     llvm::ScalarEvolution& evolution);
llvm::Value* compute_before(const llvm::SCEV* expression, const llvm::Loop& loop,
                            llvm::ScalarEvolution& evolution);

}  // namespace smyle::compiler::parallelizer
