// Recognises loops that wait for another thread.
#pragma once

#include <llvm/Analysis/LoopInfo.h>

namespace smyle::compiler {

// The atomic and volatile reads that a value is computed from.
llvm::SmallVector<llvm::Instruction*> polls_behind(llvm::ArrayRef<llvm::Value*> values);

// Whether each of its turns is the same until another thread changes memory.
bool is_idle(const llvm::Loop& loop);

}  // namespace smyle::compiler
