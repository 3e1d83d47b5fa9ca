// The chip's native_ and half_ functions, in fixed point. Qn means n fraction bits.
// Subnormal arguments of the logarithms and of rsqrt count as zero.
#pragma once

#include "builtins/math/coefficients/fixed.h"
#include "builtins/math/generic/functions.h"

#define biased_exponent(x) (magnitude_bits(x) >> FRACTION_BITS)

// Returns the significand in Q31.
HELPER uint significand_of(float x) { return to_bits(x) << 8 | SIGN_MASK; }

HELPER float from_fixed(int value, int fraction_bits) {
  return value == 0 ? 0 : from_bits(to_bits(value) - (fraction_bits << FRACTION_BITS));
}

// 2^(x * factor), with the factor in Q30.
HELPER float fixed_exp2(float x, uint factor) {
  // The product is in Q29 for an exponent of zero, and is wanted in Q22.
  const uint shift = BIAS + 7 - biased_exponent(x);
  if (UNLIKELY(shift > 31)) {
    return is_below(x, 1) ? 1 : is_nan(x) ? x : sign_bit(x) ? 0 : INFINITY;
  }
  const uint magnitude = min(mul_hi(significand_of(x), factor) >> shift, 256U << 22);
  const int power = sign_bit(x) ? -magnitude : magnitude;
  const uint fraction = (uint)power << 10;
  const uint excess = mul_hi(fixed_exp2_polynomial(fraction), fraction) >> 8;
  const int exponent = (power >> 22) + BIAS;
  if (UNLIKELY((uint)exponent - 1 >= 2 * BIAS)) {
    if (exponent > 0) return INFINITY;
    return from_bits((IMPLICIT_BIT + excess) >> min(1 - exponent, 31));
  }
  return from_bits((exponent << FRACTION_BITS) + excess);
}

// Worst error on either device: 51.22 ULP.
BUILTIN float native_exp(float x) { return fixed_exp2(x, LOG2_E_Q30); }
// Worst error on either device: 51.55 ULP.
BUILTIN float native_exp2(float x) { return fixed_exp2(x, 1U << 30); }
// Worst error on either device: 51.00 ULP.
BUILTIN float native_exp10(float x) { return fixed_exp2(x, LOG2_10_Q30); }

// In base e, or in base 2. The second is more accurate, since powr multiplies its error.
HELPER float fixed_log(float x, bool natural) {
  if (UNLIKELY(!is_positive_normal(x))) {
    return is_below(x, FLT_MIN) ? -INFINITY : sign_bit(x) ? NAN : x;
  }
  // x = 2^exponent * (1 + f), with f in Q32.
  const int exponent = (int)(to_bits(x) - to_bits(SQRT_HALF)) >> FRACTION_BITS;
  const int above_one = to_bits(x) - ((uint)exponent << FRACTION_BITS) - to_bits(1);
  const int f = (uint)above_one << (above_one < 0 ? 8 : 9);
  const int slope = natural ? fixed_log_polynomial(f) : fixed_log2_polynomial(f);

  if (exponent != 0) {
    return from_fixed(exponent * (natural ? LN_2_Q23 : 1 << 23) + (mul_hi(slope, f) >> 7), 23);
  }
  // The smaller the result, the more fraction bits it needs.
  const int gain = natural ? (abs(f) >= 1U << 20 ? 0 : 11)
                           : (abs(f) >= 1U << 24   ? 0
                              : abs(f) >= 1U << 16 ? 7
                                                   : 15);
  return from_fixed(mul_hi(slope, (int)((uint)f << gain)), 30 + gain);
}

// Worst error on either device: 123.00 ULP.
BUILTIN float native_log(float x) { return fixed_log(x, true); }
// Worst error on either device: 19.59 ULP.
BUILTIN float native_log2(float x) { return fixed_log(x, false); }
// Worst error on either device: 124.69 ULP.
BUILTIN float native_log10(float x) { return native_log(x) * LOG10_E; }

// Whether 2^-10 <= |x| < 2^24. Below that, sin(x) is x; above it, floats are a third of a turn
// apart.
HELPER bool has_phase(float x) { return (uint)biased_exponent(x) - (BIAS - 10) < 34; }

// |x| / 2 pi in Q32, whose overflow drops the whole turns.
HELPER uint phase_of(float x) {
  const uint significand = significand_of(x);
  const int exponent = biased_exponent(x) - BIAS;
  const ulong head = (ulong)significand * (uint)(INVERSE_PI_Q64 >> 32);
  if (exponent <= 0) return (uint)(head >> 32) >> -exponent;
  const ulong product = head + mul_hi(significand, (uint)INVERSE_PI_Q64);
  return (uint)(product >> 32) << exponent | (uint)product >> (32 - exponent);
}

HELPER float sin_of_phase(uint phase, uint sign) {
  // The distance from the nearest half turn, in half turns.
  const uint distance = abs((int)(phase << 1));
  const uint value = mul_hi(fixed_sinpi_polynomial(mul_hi(distance, distance)), distance);
  // The peaks are flattened to exactly 1, by as much as the polynomial's error.
  const uint one = 1U << 28;
  const float magnitude = value > one - (one >> 19) ? 1 : from_fixed(value, 28);
  return flip_sign(magnitude, (phase ^ sign) & SIGN_MASK);
}

// Worst error on either device: 25.80 ULP.
BUILTIN float native_sin(float x) {
  if (UNLIKELY(!has_phase(x))) return is_below(x, 1) ? x : is_finite(x) ? 0 : NAN;
  return sin_of_phase(phase_of(x), to_bits(x));
}

// Worst error on either device: 25.20 ULP.
BUILTIN float native_cos(float x) {
  if (UNLIKELY(!has_phase(x))) return is_finite(x) ? 1 : NAN;
  return sin_of_phase(phase_of(x) + (1U << 30), 0);
}

// Close to a zero, fixed point has too few bits for the half_ functions' relative bound.
#define FIXED_SINE_FLOOR 0x1p-15f

// Worst error on either device: 1390.68 ULP; 8192 allowed.
BUILTIN float half_sin(float x) {
  const float estimate = native_sin(x);
  return UNLIKELY(is_below(estimate, FIXED_SINE_FLOOR)) ? sin_of_moderate(x) : estimate;
}

// Worst error on either device: 1422.04 ULP; 8192 allowed.
BUILTIN float half_cos(float x) {
  const float estimate = native_cos(x);
  return UNLIKELY(is_below(estimate, FIXED_SINE_FLOOR)) ? cos_of_moderate(fabs(x)) : estimate;
}

// Worst error on either device: 31.20 ULP.
BUILTIN float native_rsqrt(float x) {
  if (UNLIKELY(!is_positive_normal(x))) {
    if (is_below(x, FLT_MIN)) return copysign(INFINITY, x);
    return to_bits(x) == INFINITY_BITS ? 0 : NAN;
  }
  const int exponent = biased_exponent(x) - BIAS;
  uint root = fixed_rsqrt_polynomial((int)(to_bits(x) << 9 ^ SIGN_MASK));
  if (exponent & 1) root = mul_hi(root, SQRT_HALF_Q32);
  // The root is in Q30, from 1/2 to 1. Its leading bit completes the exponent.
  return from_bits(((BIAS - 2 - (exponent >> 1)) << FRACTION_BITS) + (root >> 6));
}

// Worst error on either device: 31.21 ULP; 8192 allowed.
BUILTIN float half_rsqrt(float x) { return native_rsqrt(x); }
// Worst error on either device: 1752.05 ULP; 8192 allowed.
BUILTIN float half_powr(float x, float y) { return native_powr(x, y); }
