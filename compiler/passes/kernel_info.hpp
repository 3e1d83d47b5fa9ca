#pragma once

#include "compiler/program.hpp"

namespace llvm {
class Function;
}

namespace smyle::compiler {

// What a kernel's declaration says: its attributes, its arguments and their places in the argument
// block. Throws Failure for an argument of a type that no device supports.
KernelInfo describe_kernel(const llvm::Function& kernel);

}  // namespace smyle::compiler
