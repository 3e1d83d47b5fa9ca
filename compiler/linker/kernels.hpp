// What is done to a whole program before the built-ins join it.
#pragma once

#include <llvm/IR/Module.h>

namespace smyle::compiler {

// Deletes what no kernel can reach, so that it costs no more time and can cause no error.
void keep_what_kernels_use(llvm::Module& module);

// Fails the job on recursion, on a variable that is never defined, and on images.
void check_kernels(llvm::Module& module);

}  // namespace smyle::compiler
