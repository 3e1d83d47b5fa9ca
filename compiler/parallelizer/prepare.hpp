#pragma once

#include <llvm/IR/Module.h>

#include "compiler/passes/optimiser.hpp"

namespace smyle::compiler::parallelizer {

// Brings the program to the form that the planners read: helpers that loops call are inlined, and
// loops are rotated and closed. It unrolls nothing, and carries no loaded value from one iteration
// to the next, since either would hide what the author wrote.
void prepare(llvm::Module& module, Optimiser& optimiser);

}  // namespace smyle::compiler::parallelizer
