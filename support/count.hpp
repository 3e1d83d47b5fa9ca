#pragma once

#include <cstdint>
#include <string_view>

namespace smyle {

// A whole number from 1 to `most`. It takes 1e9 too, since cycle counts are large. Throws
// std::invalid_argument, whose text says what was expected.
uint64_t parse_count(std::string_view text, uint64_t most);

}  // namespace smyle
