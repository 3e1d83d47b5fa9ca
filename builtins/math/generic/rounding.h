// Rounding to an integer, and the parts on either side of the point. All are exact.
#pragma once

#include "builtins/math/generic/real.h"

#if ON_CHIP

typedef enum { TOWARD_ZERO, AWAY_FROM_ZERO, TIES_AWAY, TIES_TO_EVEN } Direction;

HELPER real round_magnitude(real x, Direction direction) {
  const signed_word magnitude = magnitude_bits(x);
  const int exponent = (int)(magnitude >> FRACTION_BITS) - BIAS;
  if (exponent >= FRACTION_BITS) return x;
  if (exponent < 0) {
    const bool to_one = direction == AWAY_FROM_ZERO ? magnitude != 0
                        : direction == TIES_AWAY    ? exponent == -1
                        : direction == TIES_TO_EVEN ? magnitude > magnitude_bits(0.5f)
                                                    : false;
    return from_bits(sign_bit(x) | (to_one ? to_bits(1) : 0));
  }
  // A carry out of the fraction raises the exponent, as it should. For 1 <= |x| < 2, the units'
  // bit is the low bit of the biased exponent, which is odd as well.
  const word fraction = FRACTION_MASK >> exponent;
  const bool odd = magnitude & (fraction + 1);
  const word increment = direction == AWAY_FROM_ZERO ? fraction
                         : direction == TIES_AWAY    ? fraction / 2 + 1
                         : direction == TIES_TO_EVEN ? fraction / 2 + odd
                                                     : 0;
  return from_bits((to_bits(x) + increment) & ~fraction);
}

BUILTIN real trunc(real x) { return round_magnitude(x, TOWARD_ZERO); }
BUILTIN real round(real x) { return round_magnitude(x, TIES_AWAY); }
BUILTIN real rint(real x) { return round_magnitude(x, TIES_TO_EVEN); }
BUILTIN real floor(real x) { return sign_bit(x) ? round_magnitude(x, AWAY_FROM_ZERO) : trunc(x); }
BUILTIN real ceil(real x) { return sign_bit(x) ? trunc(x) : round_magnitude(x, AWAY_FROM_ZERO); }

#else

BUILTIN real trunc(real x) { return __builtin_elementwise_trunc(x); }
BUILTIN real round(real x) { return __builtin_elementwise_round(x); }
BUILTIN real rint(real x) { return __builtin_elementwise_roundeven(x); }
BUILTIN real floor(real x) { return __builtin_elementwise_floor(x); }
BUILTIN real ceil(real x) { return __builtin_elementwise_ceil(x); }

#endif

// Infinities count as integers.
HELPER bool is_integer(real x) { return trunc(x) == x; }
HELPER bool is_odd_integer(real x) { return is_integer(x) && !is_integer(x * 0.5f); }

BUILTIN real modf(real x, private real* whole) {
  *whole = trunc(x);
  return copysign(CHOOSE(is_infinite(x), 0, x - *whole), x);
}

BUILTIN real fract(real x, private real* whole) {
  *whole = floor(x);
  // For a tiny negative x the difference rounds to 1, which fract must not return.
  const word difference = to_bits(x - *whole);
  const real fraction = from_bits(difference - (difference == to_bits(1)));
  return CHOOSE(is_infinite(x) || is_zero(x), from_bits(sign_bit(x)), fraction);
}
