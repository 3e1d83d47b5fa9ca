// Makes a version of a region for tiles whose items all pass its guards.
//
//   before:  if (j >= i) { for (...) ... }       after:  if (any(j < i)) { fall back; return; }
//                                                        for (...) ...
//
// The loop then needs no masks, so its rows can share loads. Nothing has happened yet when a tile
// falls back, and it runs again one masked vector at a time. Test: tests/optimism.ll
#pragma once

#include "compiler/vectoriser/widen.hpp"

namespace smyle::compiler {

// Returns whether the function has a loop and a varying guard, and was changed.
bool assume_guards_pass(llvm::Function& function);

// Once the function is widened, makes it fall back on `one_part`.
void connect_fallback(llvm::Function& wide, Tile tile, llvm::Function& one_part);

}  // namespace smyle::compiler
