#pragma once

#include "compiler/parallelizer/context.hpp"

namespace smyle::compiler::parallelizer {

// Reports on each loop of the function, and adds a detour for each that can run in parallel.
void plan_loops(llvm::Function& function, Context& context, const Work& work);

}  // namespace smyle::compiler::parallelizer
