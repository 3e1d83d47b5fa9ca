// The gamma function and its logarithm: a recurrence near zero, and Stirling's formula beyond.
#pragma once

#include "builtins/math/generic/power.h"

#define STIRLING_START 8

// gamma(x) = product / (1 + excess) if x > 1/2, and 1 / (product * (1 + excess)) otherwise.
typedef struct {
  real product;
  real excess;
  bool divides;
} Recurrence;

// Moves x by whole steps to 1 + f, with |f| <= 1/2. Every factor on the way is exact.
HELPER Recurrence gamma_recurrence(real x) {
  const real nearest = rint(x);
  const real f = x - nearest;
  const int n = nearest;
  real product = n < 1 ? x : 1;
  for (int i = min(n + 1, 1); i < max(n, 1); ++i) product *= f + i;
  return (Recurrence){product, f * gamma_polynomial(f), n < 1};
}

HELPER bool is_pole(real x) { return x <= 0 && is_integer(x); }

// gamma(a) = rest * 2^steps, from a^(a - 1/2) e^-a S(1 / a).
HELPER Reduced stirling(real a) {
  const Wide logarithm = wide_log2(a);
  const real power = a - 0.5f;
  const real growth = power * logarithm.high;
  const real decay = a * LOG2_E;
  const real growth_low = fma(power, logarithm.low, fma(power, logarithm.high, -growth));
  const real low = growth_low - fma(a, LOG2_E_LOW, fma(a, LOG2_E, -decay));
  const Rounded n = unshift(growth - decay + low + SHIFTER);
  const real r = growth - n.value - decay + low;
  return (Reduced){accurate_exp_near_zero(r * LN_2_HIGH) * stirling_polynomial(1 / a), n.integer};
}

// Worst error: 5.90 ULP in float and 4.32 in double; 16 allowed.
BUILTIN real tgamma(real x) {
  if (UNLIKELY(is_pole(x))) return is_zero(x) ? 1 / x : NAN;
  if (is_below(x, STIRLING_START)) {
    const Recurrence steps = gamma_recurrence(x);
    return steps.divides ? 1 / fma(steps.product, steps.excess, steps.product)
                         : steps.product / (1 + steps.excess);
  }
  // Beyond this, the result overflows or underflows.
  const real saturation = BY_PRECISION(45, 200);
  const real a = confine(fabs(x), -saturation, saturation);
  const Reduced gamma = stirling(a);
  if (sign_bit(x) == 0) return scale(gamma.rest, gamma.steps);
  return scale(PI / (a * sinpi(x) * gamma.rest), -(word)gamma.steps);
}

// The specification sets no bound. Near the zeros at negative x, only the absolute error is small.
// Worst error: 12.86 ULP in float and 17.30 in double.
BUILTIN real lgamma_r(real x, private int* sign) {
  const bool pole = is_pole(x);
  *sign = pole || is_nan(x) ? 0 : x < 0 && is_odd_integer(floor(x)) ? -1 : 1;
  if (UNLIKELY(pole || is_infinite(x))) return INFINITY;
  if (is_below(x, STIRLING_START)) {
    const Recurrence steps = gamma_recurrence(x);
    const real logarithm = log(fabs(steps.product));
    return (steps.divides ? -logarithm : logarithm) - log1p(steps.excess) + 0;
  }
  const real a = fabs(x);
  const real of_magnitude = fma(a - 0.5f, log(a) - 1, log(stirling_polynomial(1 / a)) - 0.5f);
  return sign_bit(x) ? log(PI / fabs(a * sinpi(x))) - of_magnitude : of_magnitude;
}

BUILTIN real lgamma(real x) {
  int sign;
  return lgamma_r(x, &sign);
}
