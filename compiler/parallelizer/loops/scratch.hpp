#pragma once

#include "compiler/parallelizer/loops/arrays.hpp"

namespace smyle::compiler::parallelizer {

// Whether each iteration may have its own copy of the array. Each element that one reads, it has
// surely written before. And the last, which keeps the real array, surely writes all that any may.
bool is_scratch(const Array& array, Nest& nest);

}  // namespace smyle::compiler::parallelizer
