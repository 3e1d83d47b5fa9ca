// Bit operations that MIPS II has no instruction for.
#pragma once

#include "softfloat/format.hpp"

namespace smyle::softfloat {

struct ByteTable {
  uint8_t at[256];
};

inline constexpr ByteTable leading_zeros_of_byte = [] {
  ByteTable table{};
  for (unsigned byte = 0; byte < 256; ++byte) table.at[byte] = __builtin_clzg(uint8_t(byte), 8);
  return table;
}();

template <typename Unsigned>
constexpr int leading_zeros(Unsigned x) {
  if constexpr (width<Unsigned> > 32) {
    constexpr int half = width<Unsigned> / 2;
    using Half = unsigned _BitInt(half);
    const Half high = x >> half;
    return leading_zeros(high != 0 ? high : Half(x)) + (high != 0 ? 0 : half);
  } else {
    const uint32_t word = x;
    const int half_shift = (word >> 16 != 0) * 16;
    const int shift = half_shift + (word >> half_shift > 0xff) * 8;
    return 24 - shift + leading_zeros_of_byte.at[word >> shift];
  }
}

// Shifts right, and sets the lowest ("sticky") bit if any bit is lost: all that rounding needs.
template <typename Unsigned>
constexpr Unsigned shift_right_sticky(Unsigned x, int count) {
  if (count >= width<Unsigned>) return x != 0;
  const Unsigned kept = x >> count;
  return kept | Unsigned(kept << count != x);
}

}  // namespace smyle::softfloat
