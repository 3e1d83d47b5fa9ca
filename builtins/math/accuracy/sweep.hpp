// Tries float functions of one operand on all 2^32 inputs.
#pragma once

#include "builtins/math/accuracy/judge.hpp"

namespace smyle::builtins {

// Returns what worst_of would for each function. They must share one reference, or be one exact
// function. A stride of n visits every nth block of consecutive inputs.
std::vector<Worst> sweep(std::span<const Function* const> group, unsigned threads, unsigned stride);

}  // namespace smyle::builtins
