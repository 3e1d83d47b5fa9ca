// The CPU's native_ and half_ functions: short polynomials, with no path for rare arguments.
#pragma once

#include "builtins/math/generic/functions.h"

// Rounding down makes the one factor zero just where the result is subnormal, and infinite just
// where it overflows.
BUILTIN float native_exp2(float x) {
  x = confine(x, -BIAS, BIAS + 1);
  const float whole = floor(x);
  const float r = x - whole;
  return fma(r, native_exp2_polynomial(r), 1) * power_of_two(unshift(whole + SHIFTER).integer);
}

BUILTIN float native_exp(float x) { return native_exp2(x * LOG2_E); }
BUILTIN float native_exp10(float x) { return native_exp2(x * LOG2_10); }

BUILTIN float native_log2(float x) {
  const LogArgument parts = split_for_log(x);
  return fma(parts.f, native_log2_polynomial(parts.f), parts.exponent);
}

BUILTIN float native_log(float x) { return native_log2(x) * LN_2_HIGH; }
BUILTIN float native_log10(float x) { return native_log2(x) * LOG10_2_HIGH; }

BUILTIN float native_sin(float x) { return sin_of_moderate(x); }
BUILTIN float native_cos(float x) { return cos_of_moderate(fabs(x)); }
BUILTIN float half_sin(float x) { return native_sin(x); }
BUILTIN float half_cos(float x) { return native_cos(x); }

// The pragma lets the back end use the processor's estimate and one of Newton's steps, which
// would make a NaN of zero.
BUILTIN float native_rsqrt(float x) {
#pragma clang fp reciprocal(on)
  return CHOOSE(is_below(x, FLT_MIN), INFINITY, 1 / __builtin_elementwise_sqrt(x));
}

BUILTIN float half_rsqrt(float x) { return rsqrt(x); }

// Not native_exp2, which could flush a result that is only just normal.
BUILTIN float half_powr(float x, float y) { return exp2(y * native_log2(x)); }
