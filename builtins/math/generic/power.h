// Powers and roots. x^y = 2^(y log2(x)) multiplies the logarithm's error by as much as the
// largest exponent, so the logarithm is carried in two parts.
#pragma once

#include "builtins/math/generic/exponential.h"
#include "builtins/math/generic/logarithm.h"
#include "builtins/math/generic/representation.h"
#include "builtins/math/generic/rounding.h"

// a * b + c, for |a * b| <= |c| / 2 or c = 0.
HELPER Wide wide_fma(real a, real b, real c) {
  const real high = fma(a, b, c);
  return (Wide){high, fma(a, b, c - high)};
}

// The low part is up to a hundredth of the high part, and is zero if that is not finite.
HELPER Wide wide_log2(real x) {
  const LogArgument parts = split_for_log(x);
  const real f = parts.f;
  const real reciprocal = 1 / (f + 2);
  const real s = f * reciprocal;
  const real s_low = fma(-s, f, fma(s, -2, f)) * reciprocal;
  const real square = s * s;
  // log2(1 + f) = 2 log2(e) (s + s^3 / 3 + ...)
  const real linear = 2 * LOG2_E;
  Wide sum = wide_fma(linear, s, parts.exponent);
  sum.low = fma(s_low, fma(linear, square, linear), sum.low);
#if BY_PRECISION(1, 0)
  sum.low = fma(s, fma(square, log2_tail_polynomial(square), 2 * LOG2_E_LOW), sum.low);
#else
  // Exponents reach eight times as far as a float's, so the cubic term needs two parts as well.
  const real cube = s * square;
  const real cube_low = fma(s, fma(s, s, -square), fma(s, square, -cube));
  const real low = fma(LOG2_CUBIC_HIGH, cube_low, fma(s, 2 * LOG2_E_LOW, sum.low));
  sum = wide_fma(LOG2_CUBIC_HIGH, cube, sum.high);
  sum.low = fma(cube, fma(square, log2_tail_polynomial(square), LOG2_CUBIC_LOW), sum.low + low);
#endif
  return (Wide){sum.high, CHOOSE(is_finite(parts.exponent), sum.low, 0)};
}

// 2^((y + y_low) * logarithm). As in powr, zero times infinity gives a NaN.
HELPER real exp2_of_product(Wide logarithm, real y, real y_low, bool has_low) {
  const real whole = logarithm.high + logarithm.low;
  const real product = y * whole;
  const Rounded n = unshift(confine(product, -EXP2_SATURATION, EXP2_SATURATION) + SHIFTER);
  real r = fma(y, logarithm.low, fma(y, logarithm.high, -n.value));
  if (has_low) r = fma(y_low, whole, r);
  r = CHOOSE(fabs(product) >= EXP2_SATURATION, 0, r);
  return scale(accurate_exp_near_zero(r * LN_2_HIGH), n.integer);
}

// Worst error: 2.93 ULP in float and 1.53 in double; 16 allowed.
BUILTIN real powr(real x, real y) { return exp2_of_product(wide_log2(x), y, 0, false); }

// Worst error: 2.93 ULP in float and 1.53 in double; 16 allowed.
BUILTIN real pow(real x, real y) {
  // Kernels often square this way, and then the rest folds away.
  if (UNLIKELY(to_bits(y) == to_bits(2))) return x * x;
  const real magnitude = powr(fabs(x), y);
  if (LIKELY(!sign_bit(x) && !is_nan(magnitude))) return magnitude;

  const bool is_one = is_zero(y) || x == 1 || (x == -1 && is_infinite(y));
  const bool is_complex = sign_bit(x) && has_exponent(x) && !is_integer(y);
  const real result = flip_sign(magnitude, is_odd_integer(y) ? sign_bit(x) : 0);
  return is_one ? 1 : is_complex ? NAN : result;
}

// Worst error: 2.63 ULP in float and 1.47 in double; 16 allowed.
BUILTIN real pown(real x, int n) {
  if (UNLIKELY(n == 2)) return x * x;
  // A float cannot hold every int.
  const bool has_low = BY_PRECISION(true, false);
  const int low = has_low && abs(n) > 1 << 24 ? n % 128 : 0;
  const real magnitude = exp2_of_product(wide_log2(fabs(x)), n - low, low, has_low);
  return CHOOSE(n == 0, 1, flip_sign(magnitude, n & 1 ? sign_bit(x) : 0));
}

// Worst error: 1.10 ULP in float and 1.07 in double; 16 allowed.
BUILTIN real rootn(real x, int n) {
  const real y = 1 / (real)n;
  const real magnitude = exp2_of_product(wide_log2(fabs(x)), y, fma(-y, n, 1) * y, true);
  const bool undefined = n == 0 || (x < 0 && n % 2 == 0);
  return CHOOSE(undefined, NAN, flip_sign(magnitude, n & 1 ? sign_bit(x) : 0));
}

// Worst error: 1.50 ULP in float and 1.49 in double; 2 allowed.
BUILTIN real rsqrt(real x) { return 1 / sqrt(x); }

// Worst error: 0.80 ULP in float and 1.02 in double; 2 allowed.
BUILTIN real cbrt(real x) {
  const Reduced parts = normalise(fabs(x));
  // |x| = a * 8^third, with 1 <= a < 8. The offset keeps the division unsigned.
  const uint offset = BIAS;
  const uint exponent = parts.steps + 3 * offset;
  const uint spare = exponent % 3;
  const signed_word third = (int)(exponent / 3 - offset);
  const real a = from_bits(to_bits(parts.rest) + ((word)spare << FRACTION_BITS));
  real root = cbrt_polynomial(parts.rest) * (spare == 0 ? 1 : spare == 1 ? CBRT_2 : CBRT_4);
  // Each of Newton's steps doubles the estimate's 13 good bits.
  for (int step = 0; step < BY_PRECISION(1, 2); ++step) {
    root = fma(a / (root * root) - root, (real)1 / 3, root);
  }
  const word bits = to_bits(root) + ((word)third << FRACTION_BITS);
  return CHOOSE(has_exponent(x), from_bits(bits | sign_bit(x)), x);
}

// Worst error: 1.14 ULP in float and 1.13 in double; 4 allowed.
BUILTIN real hypot(real x, real y) {
  const real squares = fma(x, x, y * y);
  // Away from the ends of the range, no square overflowed and none lost bits that count.
  const word low = to_bits(SMALLEST_NORMAL * INTEGER_LIMIT);
  if (LIKELY(to_bits(squares) - low < INFINITY_BITS - low)) return sqrt(squares);

  const int shift = BY_PRECISION(90, 700) * (is_finite(squares) ? 1 : -1);
  const real a = x * power_of_two(shift);
  const real b = y * power_of_two(shift);
  const real length = sqrt(fma(a, a, b * b)) * power_of_two(-shift);
  return is_infinite(x) || is_infinite(y) ? INFINITY : length;
}
