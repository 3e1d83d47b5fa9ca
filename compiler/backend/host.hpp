// The back end for the processor that the helper runs on.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include "support/bytes.hpp"

namespace smyle::compiler {

// Makes position-independent code for this processor's feature flags.
std::unique_ptr<llvm::TargetMachine> host_machine(llvm::CodeGenOptLevel level);

// Generates code and links it. Runs no IR optimisation. Undefined symbols are left for the loader.
Bytes emit_shared_object(llvm::Module& module, llvm::TargetMachine& machine);

}  // namespace smyle::compiler
