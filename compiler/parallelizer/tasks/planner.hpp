#pragma once

#include "compiler/parallelizer/context.hpp"

namespace smyle::compiler::parallelizer {

// Adds a detour for each stretch of the function, or of a sequential loop's body, whose macro-tasks
// can overlap. The estimates are with loops run in sequence and in parallel. Gives the drawings.
std::string plan_tasks(llvm::Function& function, Context& context, const Work& sequential,
                       const Work& parallel);

}  // namespace smyle::compiler::parallelizer
