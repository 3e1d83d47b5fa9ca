// Exponentials: b^x = 2^n * b^r, where the integer n leaves b^r within a factor sqrt(2) of 1.
#pragma once

#include "builtins/math/generic/real.h"

// Beyond these, 2^x and e^x round to zero or infinity.
#define EXP2_SATURATION ((real)(BIAS + FRACTION_BITS + 3))
#define EXP_SATURATION (EXP2_SATURATION * LN_2_HIGH)

// x = steps * ln(2) + rest.
HELPER Reduced reduce_by_ln_2(real x) {
  const Rounded n = round_product(x, LOG2_E);
  return (Reduced){fma(n.value, -LN_2_LOW, fma(n.value, -LN_2_HIGH, x)), n.integer};
}

// These take a reduced argument.
HELPER real exp_near_zero(real r) { return fma(r, exp_polynomial(r), 1); }
HELPER real exp2_near_zero(real r) { return fma(r, exp2_polynomial(r), 1); }
HELPER real expm1_near_zero(real r) { return fma(r * r, expm1_polynomial(r), r); }

// One operation more than exp_near_zero, for half its error.
HELPER real accurate_exp_near_zero(real r) { return fma(r, fma(r, expm1_polynomial(r), 1), 1); }

// Worst error: 2.04 ULP in float and 0.90 in double; 3 allowed.
BUILTIN real exp(real x) {
  const Reduced reduced = reduce_by_ln_2(confine(x, -EXP_SATURATION, EXP_SATURATION));
  return scale(exp_near_zero(reduced.rest), reduced.steps);
}

// Worst error: 1.88 ULP in float and 0.79 in double; 3 allowed.
BUILTIN real exp2(real x) {
  x = confine(x, -EXP2_SATURATION, EXP2_SATURATION);
  const Rounded n = unshift(x + SHIFTER);
  return scale(exp2_near_zero(x - n.value), n.integer);
}

// Worst error: 0.96 ULP in float and 0.87 in double; 3 allowed.
BUILTIN real exp10(real x) {
  const real saturation = EXP2_SATURATION * LOG10_2_HIGH;
  x = confine(x, -saturation, saturation);
  const Rounded n = round_product(x, LOG2_10);
  const real r = fma(n.value, -LOG10_2_LOW, fma(n.value, -LOG10_2_HIGH, x));
  return scale(fma(r, exp10_polynomial(r), 1), n.integer);
}

// 2^steps * e^rest - 1, where 2^steps is a normal number.
HELPER real expm1_of(Reduced x) {
  const real power = power_of_two(x.steps);
  return fma(power, expm1_near_zero(x.rest), power - 1);
}

// Worst error: 1.55 ULP in float and 1.82 in double; 3 allowed.
BUILTIN real expm1(real x) {
  Reduced reduced = reduce_by_ln_2(confine(x, -40, BY_PRECISION(89, 710)));
  // The last half step before overflow needs a power of two that is itself infinite.
  const bool at_top = reduced.steps > BIAS;
  reduced.steps -= at_top;
  const real result = expm1_of(reduced);
  return copysign(CHOOSE(at_top, result + result, result), x);
}
