// Has each work-item copy its neighbour's share of an asynchronous copy, not its own.
//
// The built-ins give element i to work-item i, which is also the one that a kernel most often has
// use it. A missing wait_group_events after the copy, or barrier before it, would then race with
// nothing.
#pragma once

namespace llvm {
class Function;
}

namespace smyle::compiler {

// Leaves any other function as it is.
void shift_async_copy(llvm::Function& function);

}  // namespace smyle::compiler
