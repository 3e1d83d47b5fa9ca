#pragma once

#include <llvm/IR/Module.h>

#include "compiler/passes/lower.hpp"

namespace smyle::compiler {

// Takes a whole program in SPIR form through the built-ins, lowering and a back end.
Executable make_executable(llvm::Module& module, Target target, LoweringOptions options = {});

}  // namespace smyle::compiler
