// Small rewrites that keep the meaning of a function, and let its loops be recognised.
#pragma once

#include <llvm/IR/Function.h>

namespace smyle::compiler::parallelizer {

// `if (x > most) most = x;` becomes a select, in which a maximum can be recognised.
void select_instead_of_branching(llvm::Function& function);

// In `for (i...; i < n; ++i) for (j = i + 1; j < n; ...)` the two tests are one, and the optimiser
// leaves the outer loop by the inner one's guard. This tests again at the end, and leaves there.
void leave_loops_at_their_ends(llvm::Function& function);

// Scalar evolution sees through a loop's exit but not through a freeze. So no later loop is
// described by this one's counter, which does not exist if this one was launched.
void hide_loop_results(llvm::Function& function);

}  // namespace smyle::compiler::parallelizer
