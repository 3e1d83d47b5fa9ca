#pragma once

#include "compiler/parallelizer/effects.hpp"

namespace smyle::compiler::parallelizer {

// Global sizes, pointers, counters and sums become local for the length of a loop. LLVM alone would
// reload one after each store of its type, and would not add the store that ends a conditional sum.
void localise_globals(llvm::Function& function, const Effects& effects);

}  // namespace smyle::compiler::parallelizer
