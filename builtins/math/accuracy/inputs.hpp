// Operands that find errors.
#pragma once

#include "builtins/math/accuracy/function.hpp"

namespace smyle::builtins {

// Every combination of the values at which functions change behaviour, and of their neighbours.
std::vector<Input> edge_inputs(const Function& function);

// A mix of any bits, everyday sizes, and values near those where a reduction cancels.
std::vector<Input> random_inputs(const Function& function, size_t count, uint64_t seed);

}  // namespace smyle::builtins
