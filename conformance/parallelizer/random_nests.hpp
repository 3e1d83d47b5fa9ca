#pragma once

#include <cstdint>
#include <string>

namespace smyle::conformance {

// A C program with defined behaviour, which prints a line for each of its functions. Those hold
// loop nests that are independent, or nearly so, over arrays that sometimes overlap.
std::string random_nests(uint32_t seed, int functions);

}  // namespace smyle::conformance
