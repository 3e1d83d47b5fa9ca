// The error function and its complement.
#pragma once

#include "builtins/math/generic/exponential.h"

// 1 - 2^log2(erfc(a)). The larger a is, the less of the logarithm's error shows.
HELPER real erf_beyond_one(real a) {
  const real exponent = log2_erfc_polynomial(confine(a, -ERF_SATURATION, ERF_SATURATION) - 1);
  const Rounded n = unshift(exponent + SHIFTER);
  return fma(exp2_near_zero(exponent - n.value), -power_of_two(n.integer), 1);
}

// Worst error: 1.74 ULP in float and 3.96 in double; 16 allowed.
BUILTIN real erf(real x) {
  const real a = fabs(x);
  return copysign(CHOOSE(is_below(a, 1), fma(a, erf_polynomial(a * a), a), erf_beyond_one(a)), x);
}

// erfc(a) = e^(-a^2) P(t) / (a + pivot), where t maps all positive a to a short range.
// Worst error: 4.00 ULP in float and 3.98 in double; 16 allowed.
BUILTIN real erfc(real x) {
  const real a = confine(fabs(x), -ERFC_UNDERFLOW, ERFC_UNDERFLOW);
  const real reciprocal = 1 / (a + ERFC_PIVOT);
  const real factor = erfc_polynomial(fma(a + a, reciprocal, -1)) * reciprocal;
  const real square = a * a;
  const Reduced reduced = reduce_by_ln_2(-square);
  const real rest = reduced.rest - fma(a, a, -square);
  const real tail = scale(factor * accurate_exp_near_zero(rest), reduced.steps);
  return CHOOSE(is_below(x, 0.25f / INTEGER_LIMIT), 1, CHOOSE(sign_bit(x), 2 - tail, tail));
}
