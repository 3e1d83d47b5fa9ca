// Makes an access to some components of a vector touch those alone.
//
//   p->y = a, before:  %v = load %p                  after:  store %a, %p + 4
//                      store (insert %v, %a, 1), %p
//
// Clang reads and writes the whole vector, which would look like a race with the work-item that
// writes p->x, and like a read of components that are not yet initialised.
#pragma once

namespace llvm {
class Function;
}

namespace smyle::compiler {

void narrow_to_used_lanes(llvm::Function& function);

}  // namespace smyle::compiler
