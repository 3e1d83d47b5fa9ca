// Logarithms: x = 2^exponent * (1 + f), with 1 + f within a factor sqrt(2) of 1.
#pragma once

#include "builtins/math/generic/real.h"

typedef struct {
  real exponent;  // Where the logarithm is infinite or NaN, so is this; f is always finite.
  real f;
} LogArgument;

HELPER LogArgument split_for_log(real x) {
  real origin = INTEGER_LIMIT + BIAS;
  if (UNLIKELY(!is_positive_normal(x))) {
    const real if_positive = is_infinite(x) ? -INFINITY : origin + FRACTION_BITS;
    origin = is_zero(x) ? INFINITY : x > 0 ? if_positive : NAN;
    x *= INTEGER_LIMIT;
  }
  const word shifted = to_bits(x) + (to_bits(1) - to_bits(SQRT_HALF));
  const real exponent = from_bits(to_bits(INTEGER_LIMIT) | shifted >> FRACTION_BITS) - origin;
  return (LogArgument){exponent, from_bits((shifted & FRACTION_MASK) + to_bits(SQRT_HALF)) - 1};
}

// log(1 + f) = 2 atanh(s) = 2s + s^3 P(s^2), for s = f / (2 + f). Since 2s = f - s f, this is
// f + s * slope, whose leading term is exact.
typedef struct {
  real s;
  real slope;
} LogSeries;

HELPER LogSeries log_series(real f) {
  const real s = f / (f + 2);
  const real square = s * s;
  return (LogSeries){s, fma(square, log_polynomial(square), -f)};
}

HELPER real log1p_near_zero(real f) {
  const LogSeries series = log_series(f);
  return fma(series.s, series.slope, f);
}

// Worst error: 0.96 ULP in float and 1.21 in double; 3 allowed.
BUILTIN real log(real x) {
  const LogArgument parts = split_for_log(x);
  return fma(parts.exponent, LN_2_HIGH, log1p_near_zero(parts.f));
}

// Worst error: 1.74 ULP in float and 1.52 in double; 3 allowed.
BUILTIN real log2(real x) {
  const LogArgument parts = split_for_log(x);
  return fma(log1p_near_zero(parts.f), LOG2_E, parts.exponent);
}

// Worst error: 2.03 ULP in float and 1.59 in double; 3 allowed.
BUILTIN real log10(real x) {
  const LogArgument parts = split_for_log(x);
  const real low = fma(log1p_near_zero(parts.f), LOG10_E, parts.exponent * LOG10_2_LOW);
  return fma(parts.exponent, LOG10_2_HIGH, low);
}

// log(1 + x), plus ln(2) if `doubled`. The sign of a zero is lost.
HELPER real log_of_one_plus(real x, bool doubled) {
  const real sum = 1 + x;
  const LogArgument parts = split_for_log(sum);
  const real exponent = CHOOSE(doubled, parts.exponent + 1, parts.exponent);
  // What the sum's rounding lost, times the logarithm's derivative.
  const real correction = fma(exponent, LN_2_LOW, (x - (sum - 1)) / sum);
  const LogSeries series = log_series(parts.f);
  const real low = parts.f + fma(series.s, series.slope, correction);
  return CHOOSE(is_finite(exponent), fma(exponent, LN_2_HIGH, low), exponent);
}

// Worst error: 0.92 ULP in float and 0.77 in double; 2 allowed.
BUILTIN real log1p(real x) { return copysign(log_of_one_plus(x, false), x); }
