// Between a format's bits and the plain form that the generic arithmetic works on.
#pragma once

#include "softfloat/bits.hpp"
#include "softfloat/format.hpp"

namespace smyle::softfloat {

// The number ±significand * 2^scale. An inexact one has a sticky lowest bit, which must lie at
// least two places below the last bit that rounding keeps.
template <typename Unsigned>
struct Unpacked {
  bool negative;
  int scale;
  Unsigned significand;
};

// Puts the leading one of a number that is not zero `headroom` places below the top.
template <typename Unsigned>
Unpacked<Unsigned> normalise(Unpacked<Unsigned> x, int headroom = 0) {
  const int shift = leading_zeros(x.significand) - headroom;
  return {x.negative, x.scale - shift, x.significand << shift};
}

// For a finite x other than zero. The leading one is at the hidden bit, for subnormals too.
template <typename F>
SMYLE_OUTLINE Unpacked<Word<F>> unpack(Word<F> x) {
  constexpr int subnormal_scale = 1 - F::bias - F::fraction_bits;
  if (F::exponent(x) == 0) {
    return normalise<Word<F>>({F::is_negative(x), subnormal_scale, F::fraction(x)},
                              width<Word<F>> - 1 - F::fraction_bits);
  }
  return {F::is_negative(x), subnormal_scale + F::exponent(x) - 1, F::fraction(x) | F::hidden_bit};
}

// The one rounding routine: to nearest, ties to even, with overflow and gradual underflow.
template <typename F>
SMYLE_OUTLINE Word<F> round(Unpacked<Word<F>> x) {
  const Word<F> sign = Word<F>(x.negative) << F::sign_position;
  if (x.significand == 0) return sign;
  x = normalise(x);
  int exponent = x.scale + width<Word<F>> - 1 + F::bias;
  if (exponent >= F::special_exponent) return sign | F::infinity;
  if (exponent < 1) {
    x.significand = shift_right_sticky(x.significand, 1 - exponent);
    exponent = 1;
  }
  constexpr int dropped_bits = width<Word<F>> - 1 - F::fraction_bits;
  constexpr uint32_t half = 1U << (dropped_bits - 1);
  const Word<F> kept = x.significand >> dropped_bits;
  const uint32_t dropped = x.significand & (2 * half - 1);
  // The hidden bit adds the missing 1 to the exponent, and a carry from rounding adds another.
  return sign + (Word<F>(exponent - 1) << F::fraction_bits) + kept + (dropped + (kept & 1) > half);
}

// The same for a significand of any width.
template <typename F, typename Unsigned>
Word<F> round_any(Unpacked<Unsigned> x) {
  constexpr int excess = width<Unsigned> - width<Word<F>>;
  if constexpr (excess > 0) {
    if (x.significand != 0) x = normalise(x);
    x = {x.negative, x.scale + excess, shift_right_sticky(x.significand, excess)};
  }
  return round<F>({x.negative, x.scale, Word<F>(x.significand)});
}

}  // namespace smyle::softfloat
