// Conversions between formats, and to and from integers.
#pragma once

#include "softfloat/fast/common.hpp"

namespace smyle::softfloat {

// For a number that is normal in both formats, this only moves the fields and changes the bias.
template <typename To, typename From>
SMYLE_INLINE Word<To> convert(Word<From> x) {
  constexpr int growth = To::fraction_bits - From::fraction_bits;
  if constexpr (growth > 0) {
    const Word<To> sign = Word<To>(From::sign(x)) << (To::sign_position - From::sign_position);
    if (!From::is_normal(x)) [[unlikely]] {
      if (From::is_zero(x)) return sign;
      SMYLE_JUMP return generic::convert<To, From>(x);
    }
    return sign + (Word<To>(From::magnitude(x)) << growth) + To::from_head(To::bias - From::bias);
  } else {
    const Word<To> sign = From::sign(x) >> (From::sign_position - To::sign_position);
    const Word<From> rebiased = From::magnitude(x) - From::from_head(From::bias - To::bias);
    if (From::head(rebiased) - 1 >= To::special_exponent - 1) [[unlikely]] {
      if (From::is_zero(x)) return sign;
      SMYLE_JUMP return generic::convert<To, From>(x);
    }
    const Word<From> dropped = x << (width<Word<From>> + growth);
    const uint32_t rest = top_word(dropped) | any_below_top_word(dropped);
    return sign | round_truncated<To>(rebiased >> -growth, rest);
  }
}

template <typename Integer, typename F>
SMYLE_INLINE Integer to_integer(Word<F> x) {
  // A negative number's head is out of range, as an unsigned result needs.
  const int exponent = (is_signed<Integer> ? F::exponent(x) : F::head(x)) - F::bias;
  if (uint32_t(exponent) >= 32 - is_signed<Integer>) [[unlikely]] {
    if (exponent < 0) return 0;
    SMYLE_JUMP return generic::to_integer<Integer, F>(x);
  }
  const uint32_t magnitude = top_word(top_aligned<F>(x)) >> (~exponent & 31);
  if constexpr (!is_signed<Integer>) return magnitude;
  return int32_t(negate_if<uint32_t>(top_bit_mask(top_word(x)), magnitude));
}

// `head` is 0 or the sign's.
template <typename F>
SMYLE_INLINE Word<F> from_magnitude(uint32_t head, uint32_t magnitude) {
  // Counts and indices are small, and so exact.
  if (magnitude >> 16 == 0) [[likely]] {
    if (magnitude == 0) [[unlikely]] {
      return 0;
    }
    const uint32_t byte_shift = opaque(uint32_t(magnitude < 0x100)) * 8;
    const uint32_t shift = byte_shift + leading_zeros_in_byte(magnitude << byte_shift >> 8);
    return F::from_head(head + F::bias + 14 - shift) +
           (Word<F>(magnitude << shift) << (F::fraction_bits - 15));
  }
  const uint32_t byte_shift = opaque(uint32_t(magnitude >> 24 == 0)) * 8;
  const uint32_t shift = byte_shift + leading_zeros_in_byte(top_byte(magnitude << byte_shift));
  const uint32_t normalised = magnitude << shift;
  const Word<F> base = F::from_head(head + F::bias + 30 - shift);
  if constexpr (F::fraction_bits >= 31) {
    return base + (Word<F>(normalised) << (F::fraction_bits - 31));
  } else {
    const uint32_t kept = opaque(base + (normalised >> F::exponent_bits));
    return round_truncated<F>(kept, normalised << (32 - F::exponent_bits));
  }
}

template <typename F, typename Integer>
SMYLE_INLINE Word<F> from_integer(Integer x) {
  const bool fits_a_word =
      is_signed<Integer> ? x == Integer(int32_t(x)) : x == Integer(uint32_t(x));
  if (!fits_a_word) SMYLE_JUMP return generic::from_integer<F>(x);
  const uint32_t negative = is_signed<Integer> ? top_bit_mask(uint32_t(x)) : 0;
  return from_magnitude<F>(negative & F::head(F::sign_bit), negate_if<uint32_t>(negative, x));
}

}  // namespace smyle::softfloat
