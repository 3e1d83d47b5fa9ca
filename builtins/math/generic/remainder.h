// Remainders of a division. All are exact.
#pragma once

#include "builtins/math/generic/real.h"

// Below this, a rounded quotient is at most one too large once truncated.
#define QUOTIENT_LIMIT (INTEGER_LIMIT / 2)
#define REMQUO_BITS 7

// a = steps * b + rest, with 0 <= rest < b, given a / b as `ratio`, below QUOTIENT_LIMIT.
HELPER Reduced divide_exactly(real a, real b, real ratio) {
  const real quotient = trunc(ratio);
  // Not zero times b, which may be infinite.
  const real rest = CHOOSE(is_zero(quotient), a, fma(-quotient, b, a));
  const bool overshot = sign_bit(rest);
  return (Reduced){CHOOSE(overshot, rest + b, rest), to_bits(quotient + INTEGER_LIMIT) - overshot};
}

// Long division, a significand at a time, until a / b is below QUOTIENT_LIMIT. It keeps the
// remainder and the quotient's low bits.
COLD real shrink_dividend(real a, real b) {
  if (!is_finite(a) || is_zero(b) || is_nan(b)) return NAN;
  const int divisor_exponent = ilogb(b);
  while (!is_zero(a)) {
    const int excess = ilogb(a) - divisor_exponent - (FRACTION_BITS - 3);
    if (excess <= 0) break;
    const real multiple = ldexp(b, max(excess, REMQUO_BITS));
    a = divide_exactly(a, multiple, a / multiple).rest;
  }
  return a;
}

HELPER Reduced divide_magnitudes(real x, real y) {
  real a = fabs(x);
  const real b = fabs(y);
  real ratio = a / b;
  if (UNLIKELY(!is_below(ratio, QUOTIENT_LIMIT))) {
    a = shrink_dividend(a, b);
    ratio = a / b;
  }
  return divide_exactly(a, b, ratio);
}

BUILTIN real fmod(real x, real y) { return copysign(divide_magnitudes(x, y).rest, x); }

BUILTIN real remquo(real x, real y, private int* quotient) {
  const Reduced division = divide_magnitudes(x, y);
  const real shortfall = fabs(y) - division.rest;
  const bool round_up =
      shortfall < division.rest || (shortfall == division.rest && division.steps & 1);
  const int low_bits = ((word)division.steps + round_up) & ((1 << REMQUO_BITS) - 1);
  *quotient = is_nan(division.rest) ? 0 : sign_bit(x) == sign_bit(y) ? low_bits : -low_bits;
  return flip_sign(round_up ? -shortfall : division.rest, sign_bit(x));
}

BUILTIN real remainder(real x, real y) {
  int quotient;
  return remquo(x, y, &quotient);
}
