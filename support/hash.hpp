#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <tuple>

#include "support/bytes.hpp"

namespace smyle {

// Names content. It guards against accidents, not attackers.
struct Hash {
  uint64_t high = 0;
  uint64_t low = 0;

  std::string hex() const;
  auto operator<=>(const Hash&) const = default;
  auto fields() { return std::tie(high, low); }
};

Hash hash(ByteView bytes);

}  // namespace smyle
