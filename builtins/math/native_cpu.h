// The CPU's native_ and half_ functions: short polynomials, with no path for rare arguments.
#pragma once

#include "builtins/math/generic/functions.h"

// Rounding down makes the one factor zero just where the result is subnormal, and infinite just
// where it overflows.
// Worst error on either device: 51.55 ULP.
BUILTIN float native_exp2(float x) {
  x = confine(x, -BIAS, BIAS + 1);
  const float whole = floor(x);
  const float r = x - whole;
  return fma(r, native_exp2_polynomial(r), 1) * power_of_two(unshift(whole + SHIFTER).integer);
}

// Worst error on either device: 51.22 ULP.
BUILTIN float native_exp(float x) { return native_exp2(x * LOG2_E); }
// Worst error on either device: 51.00 ULP.
BUILTIN float native_exp10(float x) { return native_exp2(x * LOG2_10); }

// Worst error on either device: 19.59 ULP.
BUILTIN float native_log2(float x) {
  const LogArgument parts = split_for_log(x);
  return fma(parts.f, native_log2_polynomial(parts.f), parts.exponent);
}

// Worst error on either device: 123.00 ULP.
BUILTIN float native_log(float x) { return native_log2(x) * LN_2_HIGH; }
// Worst error on either device: 124.69 ULP.
BUILTIN float native_log10(float x) { return native_log2(x) * LOG10_2_HIGH; }

// Worst error on either device: 25.80 ULP.
BUILTIN float native_sin(float x) { return sin_of_moderate(x); }
// Worst error on either device: 25.20 ULP.
BUILTIN float native_cos(float x) { return cos_of_moderate(fabs(x)); }
// Worst error on either device: 1390.68 ULP; 8192 allowed.
BUILTIN float half_sin(float x) { return native_sin(x); }
// Worst error on either device: 1422.04 ULP; 8192 allowed.
BUILTIN float half_cos(float x) { return native_cos(x); }

// The pragma lets the back end use the processor's estimate and one of Newton's steps, which
// would make a NaN of zero.
// Worst error on either device: 31.20 ULP.
BUILTIN float native_rsqrt(float x) {
#pragma clang fp reciprocal(on)
  return CHOOSE(is_below(x, FLT_MIN), INFINITY, 1 / __builtin_elementwise_sqrt(x));
}

// Worst error on either device: 31.21 ULP; 8192 allowed.
BUILTIN float half_rsqrt(float x) { return rsqrt(x); }

// Not native_exp2, which could flush a result that is only just normal.
// Worst error on either device: 1752.05 ULP; 8192 allowed.
BUILTIN float half_powr(float x, float y) { return exp2(y * native_log2(x)); }
