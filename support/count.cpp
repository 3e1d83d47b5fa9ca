#include "support/count.hpp"

#include <fmt/core.h>
#include <charconv>
#include <cmath>
#include <memory>
#include <stdexcept>

namespace smyle {

uint64_t parse_count(std::string_view text, uint64_t most) {
  const char* start = std::to_address(text.begin());
  const char* end = std::to_address(text.end());
  uint64_t number = 0;
  if (std::from_chars(start, end, number).ptr != end) {
    double real = 0;
    const bool is_number = std::from_chars(start, end, real).ptr == end;
    const bool fits = is_number && real >= 1 && real < 0x1p64 && real == std::floor(real);
    number = fits ? static_cast<uint64_t>(real) : 0;
  }
  if (number < 1 || number > most) {
    throw std::invalid_argument(fmt::format("expected a whole number from 1 to {}", most));
  }
  return number;
}

}  // namespace smyle
