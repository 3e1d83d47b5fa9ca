// Sine, cosine and tangent.
//
// sin and cos reduce by pi, so that one polynomial serves every argument. The functions that need
// both reduce by pi/2 and share two shorter polynomials.
#pragma once

#include "builtins/math/generic/huge_angle.h"

// Below this, three parts of pi leave an accurate remainder.
#define HUGE_ANGLE BY_PRECISION(0x1p17f, 0x1p40)

HELPER real subtract_half_turns(real x, real count) {
  return fma(count, -PI_TAIL_LOW, fma(count, -PI_TAIL_HIGH, fma(count, -PI_HEAD, x)));
}

HELPER real sin_near_zero(real r) {
  const real square = r * r;
  return fma(r * square, sin_polynomial(square), r);
}

HELPER real cos_near_zero(real r) {
  const real square = r * r;
  return fma(square, cos_polynomial(square), 1);
}

// sin(angle.rest + (angle.steps + ahead) * pi/2). The cosine is one quarter turn ahead.
HELPER real sin_by_quadrant(Reduced angle, word ahead) {
  const word quadrant = angle.steps + ahead;
  const real value = CHOOSE(quadrant & 1, cos_near_zero(angle.rest), sin_near_zero(angle.rest));
  return flip_sign(value, quadrant >> 1 << SIGN_POSITION);
}

COLD real sin_of_huge(real a, uint ahead) {
  return is_finite(a) ? sin_by_quadrant(reduce_huge_angle(a), ahead) : NAN;
}

// sin(r + half_turns * pi), for |r| <= pi/2.
HELPER real sin_by_half_turns(real r, word half_turns) {
  const real square = r * r;
  const real value = r * fma(square, wide_sin_polynomial(square), 1);
  // Rounding may pass 1, which would make a NaN of acos(cos(x)).
  return flip_sign(confine(value, -1, 1), half_turns << SIGN_POSITION);
}

HELPER real sin_of_moderate(real x) {
  const Rounded n = round_product(x, INVERSE_PI);
  return sin_by_half_turns(subtract_half_turns(x, n.value), n.integer);
}

HELPER real cos_of_moderate(real a) {
  const Rounded n = unshift(fma(a, INVERSE_PI, 0.5f) + SHIFTER);
  return sin_by_half_turns(subtract_half_turns(a, n.value - 0.5f), n.integer);
}

// Worst error: 2.18 ULP in float and 2.02 in double; 4 allowed.
BUILTIN real sin(real x) {
  if (UNLIKELY(!is_below(x, HUGE_ANGLE))) return flip_sign(sin_of_huge(fabs(x), 0), sign_bit(x));
  return sin_of_moderate(x);
}

// Worst error: 2.19 ULP in float and 2.04 in double; 4 allowed.
BUILTIN real cos(real x) {
  if (UNLIKELY(!is_below(x, HUGE_ANGLE))) return sin_of_huge(fabs(x), 1);
  return cos_of_moderate(fabs(x));
}

// Worst error: 1.55 ULP in float and 1.40 in double; 4 allowed.
BUILTIN real sincos(real x, private real* cosine) {
  const real a = fabs(x);
  real sine;
  if (UNLIKELY(!is_below(a, HUGE_ANGLE))) {
    sine = sin_of_huge(a, 0);
    *cosine = sin_of_huge(a, 1);
  } else {
    const Rounded n = round_product(a, 2 * INVERSE_PI);
    const Reduced angle = {subtract_half_turns(a, n.value * 0.5f), n.integer};
    sine = sin_by_quadrant(angle, 0);
    *cosine = sin_by_quadrant(angle, 1);
  }
  return flip_sign(sine, sign_bit(x));
}

// Worst error: 3.44 ULP in float and 2.57 in double; 5 allowed.
BUILTIN real tan(real x) {
  real cosine;
  const real sine = sincos(x, &cosine);
  return sine / cosine;
}

// |x| * pi = steps * pi/2 + rest, modulo 2 pi. Only the final product rounds.
HELPER Reduced reduce_half_turns(real x) {
  const real within_turn = fma(rint(fabs(x) * 0.5f), -2, fabs(x));
  const Rounded n = round_product(within_turn, 2);
  const real r = fma(n.value, -0.5f, within_turn);
  return (Reduced){fma(r, PI_HEAD, r * PI_TAIL_HIGH), n.integer};
}

// Adding zero makes a zero positive. The signs of tanpi's zeros and infinities follow from that.
// Worst error: 1.55 ULP in float and 1.41 in double; 4 allowed.
BUILTIN real sinpi(real x) {
  return flip_sign(sin_by_quadrant(reduce_half_turns(x), 0) + 0, sign_bit(x));
}

// Worst error: 1.54 ULP in float and 1.44 in double; 4 allowed.
BUILTIN real cospi(real x) { return sin_by_quadrant(reduce_half_turns(x), 1) + 0; }

// Worst error: 3.09 ULP in float and 2.63 in double; 6 allowed.
BUILTIN real tanpi(real x) { return sinpi(x) / cospi(x); }
