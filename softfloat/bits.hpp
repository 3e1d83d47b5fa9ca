// Bit operations that MIPS II has no instruction for.
#pragma once

#include "softfloat/machine.hpp"

namespace smyle::softfloat {

// Widens a mask of all ones or all zeros.
template <typename Unsigned>
constexpr Unsigned repeated(uint32_t word) {
  return Unsigned(join(word, word));
}

// All ones if x's top bit is set, or else zero.
template <typename Unsigned>
SMYLE_INLINE Unsigned top_bit_mask(Unsigned x) {
  return repeated<Unsigned>(opaque(int32_t(top_word(x)) >> 31));
}

template <typename Unsigned>
constexpr Unsigned negate_if(Unsigned mask, Unsigned x) {
  return (x ^ mask) - mask;
}

// a < b as 1 or 0, with no branch even between two words.
SMYLE_INLINE uint32_t is_below(uint32_t a, uint32_t b) { return a < b; }
SMYLE_INLINE uint32_t is_below(uint64_t a, uint64_t b) {
  return opaque(high(a) < high(b)) | (high(a) - high(b) < opaque(low(a) < low(b)));
}

struct ByteTable {
  uint8_t at[256];
};

inline constexpr ByteTable leading_zeros_of_byte = [] {
  ByteTable table{};
  for (unsigned byte = 0; byte < 256; ++byte) table.at[byte] = __builtin_clzg(uint8_t(byte), 8);
  return table;
}();

// For a byte that is not zero.
SMYLE_INLINE uint32_t leading_zeros_in_byte(uint32_t byte) {
  const uint32_t count = leading_zeros_of_byte.at[byte];
  __builtin_assume(count < 8);
  return count;
}

template <typename Unsigned>
constexpr uint32_t top_byte(Unsigned x) {
  return top_word(x) >> 24;
}

// The shift, a multiple of 8, that leaves the top byte not zero. x must not be zero.
template <typename Unsigned>
SMYLE_INLINE uint32_t shift_to_top_byte(Unsigned x) {
  if constexpr (width<Unsigned> > 32) {
    constexpr int half = width<Unsigned> / 2;
    using Half = unsigned _BitInt(half);
    const Half upper = x >> half;
    return shift_to_top_byte(upper != 0 ? upper : Half(x)) + (upper != 0 ? 0 : half);
  } else {
    const uint32_t shift = opaque(x >> 16 == 0) * 16;
    return shift + opaque(top_byte(x << shift) == 0) * 8;
  }
}

template <typename Unsigned>
SMYLE_INLINE int leading_zeros(Unsigned x) {
  const uint32_t shift = shift_to_top_byte(x);
  return shift + leading_zeros_in_byte(top_byte(x << shift));
}

// Shifts by count modulo 32, which needs no branch even across two words.
template <typename Integer>
SMYLE_INLINE Integer shift_right_short(Integer x, uint32_t count) {
  if constexpr (width<Integer> == 32) {
    return x >> (count & 31);
  } else {
    const uint32_t upper =
        is_signed<Integer> ? int32_t(high(x)) >> (count & 31) : high(x) >> (count & 31);
    return join(upper, low(x) >> (count & 31) | high(x) << 1 << (opaque(~count) & 31));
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
