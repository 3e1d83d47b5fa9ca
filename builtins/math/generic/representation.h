// Functions of a number's sign, exponent and significand, and single operations. All are exact or
// correctly rounded.
#pragma once

#include "builtins/math/generic/real.h"

BUILTIN real fabs(real x) { return __builtin_elementwise_abs(x); }
BUILTIN real copysign(real x, real y) { return __builtin_elementwise_copysign(x, y); }
BUILTIN real sqrt(real x) { return __builtin_elementwise_sqrt(x); }
BUILTIN real(fma)(real a, real b, real c) { return fma(a, b, c); }
BUILTIN real mad(real a, real b, real c) { return fma(a, b, c); }

// An integer that orders numbers as their values do. Both zeros have the same.
HELPER signed_word rank(real x) { return sign_bit(x) ? -magnitude_bits(x) : magnitude_bits(x); }

// Not LLVM's minnum and maxnum, which may return either of two zeros.
BUILTIN real fmin(real x, real y) {
  const bool is_less = ON_CHIP ? rank(y) < rank(x) && !is_nan(y) : y < x;
  return is_less || is_nan(x) ? y : x;
}

BUILTIN real fmax(real x, real y) {
  const bool is_greater = ON_CHIP ? rank(y) > rank(x) && !is_nan(y) : y > x;
  return is_greater || is_nan(x) ? y : x;
}

BUILTIN real fdim(real x, real y) { return CHOOSE(x <= y, 0, x - y); }

BUILTIN real minmag(real x, real y) {
  return CHOOSE(fabs(x) < fabs(y), x, CHOOSE(fabs(y) < fabs(x), y, fmin(x, y)));
}

BUILTIN real maxmag(real x, real y) {
  return CHOOSE(fabs(x) > fabs(y), x, CHOOSE(fabs(y) > fabs(x), y, fmax(x, y)));
}

BUILTIN real nan(word code) {
  return from_bits(INFINITY_BITS | IMPLICIT_BIT / 2 | (code & FRACTION_MASK));
}

BUILTIN real nextafter(real x, real y) {
  const bool outward = (x < y) == (sign_bit(x) == 0);
  const word next = is_zero(x) ? sign_bit(y) | 1 : to_bits(x) + (outward ? 1 : -1);
  return CHOOSE(is_nan(x) || is_nan(y), NAN, x == y ? y : from_bits(next));
}

// Whether x is finite and not zero.
HELPER bool has_exponent(real x) { return (word)magnitude_bits(x) - 1 < INFINITY_BITS - 1; }

// x = rest * 2^steps, with 1 <= |rest| < 2, for an x that has an exponent.
HELPER Reduced normalise(real x) {
  const bool subnormal = is_below(x, SMALLEST_NORMAL);
  const real normal = CHOOSE(subnormal, x * INTEGER_LIMIT, x);
  const signed_word bias = subnormal ? BIAS + FRACTION_BITS : BIAS;
  return (Reduced){from_bits((to_bits(normal) & ~INFINITY_BITS) | to_bits(1)),
                   (magnitude_bits(normal) >> FRACTION_BITS) - bias};
}

BUILTIN real frexp(real x, private int* exponent) {
  const Reduced parts = normalise(x);
  *exponent = has_exponent(x) ? parts.steps + 1 : 0;
  return CHOOSE(has_exponent(x), from_bits(to_bits(parts.rest) - IMPLICIT_BIT), x);
}

BUILTIN int ilogb(real x) {
  const int exponent = normalise(x).steps;
  return has_exponent(x) ? exponent : is_zero(x) ? FP_ILOGB0 : INT_MAX;
}
_Static_assert(FP_ILOGBNAN == INT_MAX, "ilogb treats a NaN as it does an infinity");

BUILTIN real logb(real x) {
  return CHOOSE(has_exponent(x), (int)normalise(x).steps, CHOOSE(is_zero(x), -INFINITY, fabs(x)));
}

BUILTIN real ldexp(real x, int n) {
  const Reduced parts = normalise(x);
  const int saturation = BIAS + FRACTION_BITS + 3;
  const int exponent = (int)parts.steps + clamp(n, -2 * saturation, 2 * saturation);
  return CHOOSE(has_exponent(x), scale(parts.rest, clamp(exponent, -saturation, saturation)), x);
}
