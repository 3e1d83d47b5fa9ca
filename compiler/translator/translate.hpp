#pragma once

#include "platform-sim/isa/code_image.hpp"

namespace smyle::compiler {

// The simulator's second tier: MIPS code as host code that counts the same cycles.
sim::Translation translate(const sim::TranslateRequest& request);

}  // namespace smyle::compiler
