// Payne and Hanek's reduction of a huge angle by pi/2, in integers.
#pragma once

#include "builtins/math/coefficients/fixed.h"
#include "builtins/math/generic/real.h"

// The 64 bits of the table that start at a position.
HELPER ulong two_over_pi_at(uint position) {
  const uint shift = position % 64;
  return two_over_pi[position / 64] << shift | two_over_pi[position / 64 + 1] >> 1 >> (63 - shift);
}

// a = steps * pi/2 + rest, modulo 2 pi, for a finite a >= 2^-10.
HELPER Reduced reduce_huge_angle(real a) {
  const ulong significand = (to_bits(a) & FRACTION_MASK) | IMPLICIT_BIT;
  const int exponent = (int)(to_bits(a) >> FRACTION_BITS) - BIAS - FRACTION_BITS;

  // Earlier bits of 2/pi only add whole turns. The product counts quarter turns, with two bits
  // before the point and 126 after it, of which the worst double cancels 61.
  const uint position = exponent + 62;
  const ulong middle = two_over_pi_at(position + 64);
  const ulong carried = mul_hi(significand, two_over_pi_at(position + 128));
  const ulong low = significand * middle + carried;
  const ulong high =
      significand * two_over_pi_at(position) + mul_hi(significand, middle) + (low < carried);

  // A fraction above one half belongs to the next quarter turn, and is complemented.
  const ulong negative = (long)(high << 2) >> 63;
  const ulong fraction = (high << 2 | low >> 62) ^ negative;
  const ulong fraction_low = low << 2 ^ negative;
  const int zeros = clz(fraction | 1);
  const ulong leading = fraction << zeros | fraction_low >> (64 - zeros);
  const real rest = (real)mul_hi(leading, QUARTER_PI_Q64) * power_of_two(-63 - zeros);
  return (Reduced){flip_sign(rest, (word)negative & SIGN_MASK), (high >> 62) - negative};
}
