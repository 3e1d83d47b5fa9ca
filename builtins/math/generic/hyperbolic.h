// Hyperbolic functions and their inverses.
#pragma once

#include "builtins/math/generic/exponential.h"
#include "builtins/math/generic/logarithm.h"

// e^|x| / 2, which is still finite where e^|x| has just overflowed.
HELPER real half_of_exp(real x) {
  const Reduced reduced = reduce_by_ln_2(confine(fabs(x), -EXP_SATURATION, EXP_SATURATION));
  return scale(accurate_exp_near_zero(reduced.rest), (word)reduced.steps - 1);
}

HELPER real sinh_beyond_one(real x) {
  const real h = half_of_exp(x);
  return copysign(h - 0.25f / h, x);
}

HELPER real sinh_near_zero(real x) {
  const real square = x * x;
  return fma(x * square, sinh_polynomial(square), x);
}

// Worst error: 1.62 ULP in float and 1.59 in double; 4 allowed.
BUILTIN real sinh(real x) { return CHOOSE(is_below(x, 1), sinh_near_zero(x), sinh_beyond_one(x)); }

// Worst error: 1.36 ULP in float and 1.24 in double; 4 allowed.
BUILTIN real cosh(real x) {
  const real h = half_of_exp(x);
  return h + 0.25f / h;
}

// tanh(x) = t / (t + 2), with t = expm1(2|x|): e^(2|x|) - 1 would cancel near zero.
// Worst error: 2.57 ULP in float and 2.37 in double; 5 allowed.
BUILTIN real tanh(real x) {
  // The result already rounds to 1 here, and stopping here keeps t finite.
  const real saturation = BY_PRECISION(10, 20);
  const real a = confine(fabs(x), -saturation, saturation);
  const real t = expm1_of(reduce_by_ln_2(a + a));
  return copysign(t / (t + 2), x);
}

// From INTEGER_LIMIT on, asinh(x) and acosh(x) are log(2x), and the squares could overflow.
// Worst error: 1.80 ULP in float and 1.55 in double; 4 allowed.
BUILTIN real asinh(real x) {
  const real a = fabs(x);
  const bool huge = !is_below(a, INTEGER_LIMIT);
  const real excess = CHOOSE(huge, a, fma(a, a / (1 + sqrt(fma(a, a, 1))), a));
  return copysign(log_of_one_plus(excess, huge), x);
}

// Worst error: 2.09 ULP in float and 1.69 in double; 4 allowed.
BUILTIN real acosh(real x) {
  const real t = x - 1;
  const bool huge = !is_below(t, INTEGER_LIMIT);
  const real excess = CHOOSE(huge, t, t + sqrt(fma(t, t, t + t)));
  return CHOOSE(sign_bit(t), NAN, log_of_one_plus(excess, huge));
}

// Worst error: 2.12 ULP in float and 1.75 in double; 5 allowed.
BUILTIN real atanh(real x) {
  const real a = fabs(x);
  return copysign(log_of_one_plus((a + a) / (1 - a), false) * 0.5f, x);
}
