#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBufferRef.h>

#include "support/bytes.hpp"

namespace smyle::compiler {

Bytes write_bitcode(const llvm::Module& module);

inline llvm::MemoryBufferRef buffer_of(ByteView bytes) { return {text_of(bytes), ""}; }

}  // namespace smyle::compiler
