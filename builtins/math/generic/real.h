// The type `real`, for which the files of this folder are written, and the steps that they share.
//
// A step may be spelled differently for each device, but it gives the same bits on both. On the
// chip, a float operation is a call and a branch is nearly free. On the CPU it is the other way
// round, because work-items run as the lanes of a vector.
#pragma once

#include "builtins/overloads.h"

#if __SIZEOF_POINTER__ == 4
#define ON_CHIP 1
#else
#define ON_CHIP 0
#endif

typedef BY_PRECISION(float, double) real;
typedef BY_PRECISION(uint, ulong) word;
typedef BY_PRECISION(int, long) signed_word;

#define FRACTION_BITS BY_PRECISION(23, 52)
#define BIAS BY_PRECISION(127, 1023)
#define SIGN_POSITION (BITS(real) - 1)
#define SIGN_MASK ((word)1 << SIGN_POSITION)
#define IMPLICIT_BIT ((word)1 << FRACTION_BITS)
#define FRACTION_MASK (IMPLICIT_BIT - 1)
#define INFINITY_BITS (SIGN_MASK - IMPLICIT_BIT)
#define SMALLEST_NORMAL BY_PRECISION(FLT_MIN, DBL_MIN)
// From here on, every value is an integer.
#define INTEGER_LIMIT ((real)IMPLICIT_BIT)

#define LIKELY(condition) __builtin_expect((condition), 1)
#define UNLIKELY(condition) __builtin_expect((condition), 0)
#define COLD static __attribute__((noinline, cold, const))

// Takes literals of any type, where the overloaded function would be ambiguous.
#define fma(a, b, c) __builtin_elementwise_fma((real)(a), (real)(b), (real)(c))

// The chip computes only the side that it needs; the CPU computes both and blends them.
#if ON_CHIP
#define CHOOSE(condition, if_true, if_false) ((condition) ? (real)(if_true) : (real)(if_false))
#else
#define CHOOSE(condition, if_true, if_false) blend(condition, (real)(if_true), (real)(if_false))
HELPER real blend(bool condition, real if_true, real if_false) {
  return condition ? if_true : if_false;
}
#endif

#define to_bits(x) AS(word, (real)(x))
#define from_bits(bits) AS(real, (word)(bits))
// Signed, because vector units compare signed integers more cheaply.
#define magnitude_bits(x) ((signed_word)(to_bits(x) & ~SIGN_MASK))
#define sign_bit(x) (to_bits(x) & SIGN_MASK)
#define flip_sign(x, sign) from_bits(to_bits(x) ^ (sign))
// 2^n, for the exponent n of a normal number.
#define power_of_two(n) from_bits(((word)(n) + BIAS) << FRACTION_BITS)

// Whether |x| < limit, which a NaN is not.
HELPER bool is_below(real x, real limit) {
  return ON_CHIP ? magnitude_bits(x) < magnitude_bits(limit) : fabs(x) < limit;
}

HELPER bool is_nan(real x) {
  return ON_CHIP ? magnitude_bits(x) > (signed_word)INFINITY_BITS : x != x;
}

HELPER bool is_finite(real x) { return is_below(x, INFINITY); }
HELPER bool is_infinite(real x) { return magnitude_bits(x) == INFINITY_BITS; }
HELPER bool is_zero(real x) { return ON_CHIP ? magnitude_bits(x) == 0 : x == 0; }

HELPER bool is_positive_normal(real x) {
  return to_bits(x) - IMPLICIT_BIT < INFINITY_BITS - IMPLICIT_BIT;
}

// Clamps x to [low, high], a range around zero. Unlike clamp(), it lets a NaN through.
HELPER real confine(real x, real low, real high) {
  if (ON_CHIP && LIKELY(is_below(x, -low < high ? -low : high))) return x;
  const real raised = x < low ? low : x;
  return raised > high ? high : raised;
}

// Adding this to a small number rounds it to an integer, which is then in the sum's low bits. The
// biases that scale() would add are there already, so the optimiser drops its addition.
#define SHIFTER ((real)(3 * (IMPLICIT_BIT / 2) + 2 * BIAS))

typedef struct {
  real value;
  signed_word integer;
} Rounded;

HELPER Rounded unshift(real shifted) {
  return (Rounded){shifted - SHIFTER, to_bits(shifted) - to_bits(SHIFTER)};
}

// The integer nearest to a * b, which must be below INTEGER_LIMIT / 4.
HELPER Rounded round_product(real a, real b) { return unshift(fma(a, b, SHIFTER)); }

// x * 2^n, rounded once, for |n| < 1.7 * BIAS and an x within 2^(FRACTION_BITS + 8) of 1.
HELPER real scale(real x, signed_word n) {
  const word safe = BIAS - FRACTION_BITS - 10;
  if (ON_CHIP && LIKELY((word)n + safe <= 2 * safe)) {
    return from_bits(to_bits(x) + ((word)n << FRACTION_BITS));
  }
  // Two factors, since 2^n may be out of range when the result is not.
  const word biased = (word)n + 2 * BIAS;
  const word first = biased >> 1 << FRACTION_BITS;
  return x * from_bits(first) * from_bits((biased << FRACTION_BITS) - first);
}

// An argument that is `steps` periods, or doublings, away from a small `rest`.
typedef struct {
  real rest;
  signed_word steps;
} Reduced;

// A value to twice the precision: high + low.
typedef struct {
  real high;
  real low;
} Wide;
