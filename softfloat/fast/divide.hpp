// Division by the reciprocal: four multiplications take less time than two of the three divide
// instructions that a binary32 quotient would need.
#pragma once

#include "softfloat/fast/common.hpp"
#include "softfloat/fast/seeds.hpp"

namespace smyle::softfloat {

// A guess at the reciprocal of the divisor's significand, with 32 fraction bits.
struct Reciprocal {
  uint32_t seed;
  int32_t error;  // seed * significand - 1, which is negative.
};

// Both estimates are of a / b, from 1/2 to 1, for top-aligned significands.
constexpr uint32_t quotient_slack = 4;
template <typename F>
constexpr int quotient_spare_bits = width<Word<F>> == 32 ? 7 : 6;

// Correcting the quotient for the seed's error leaves that error squared. With three products cut
// short, the result is from 1.7 too low to 1.5 too high.
SMYLE_INLINE uint32_t estimate_quotient(uint32_t a, uint32_t /*b*/, Reciprocal reciprocal) {
  const int32_t guess = multiply_high(a, reciprocal.seed);
  return guess - high(int64_t{guess} * reciprocal.error) - 2;
}

// Two digits of long division, of 31 and 28 bits. After a step of Newton's method the reciprocal is
// too low by under 2^-29.6 of itself, so the first digit is short by under 4.7 and the second 3.6.
SMYLE_INLINE uint64_t estimate_quotient(uint64_t a, uint64_t b, Reciprocal reciprocal) {
  const Multiplication correction(reciprocal.seed, -2 - reciprocal.error);
  const uint64_t dividend = a << 20;
  const uint64_t divisor = b >> 11;
  compute_now(dividend);
  compute_now(divisor);
  const uint32_t refined = reciprocal.seed + correction.upper();
  const uint32_t first = multiply_high(high(a), refined);
  const uint64_t remainder = dividend - first * divisor;
  const Multiplication second(remainder >> 24, refined);
  return (uint64_t{first} << 28) + second.upper();
}

template <typename F>
SMYLE_INLINE Word<F> divide(Word<F> a, Word<F> b) {
  const Word<F> b_fraction = b << (F::exponent_bits + 1);
  const Seed seed = reciprocal_seed(top_word(b_fraction));
  // Subtracting the packed numbers borrows from the exponent just when the dividend is halved
  // below.
  const uint32_t fall = opaque(F::head(b - a));
  if (Moderate<F>::outside(Moderate<F>::offset(a) | (fall + Moderate<F>::count / 2))) [[unlikely]] {
    if (F::is_zero(a) && F::is_normal(b)) return F::sign(a ^ b);
    if (!F::is_normal(a) || !F::is_normal(b) ||
        !within(F::exponent(a) - F::exponent(b) + F::bias, 2, F::special_exponent - 1)) {
      SMYLE_JUMP return generic::divide<F>(a, b);
    }
  }

  const uint32_t halved = is_below(b_fraction, a << (F::exponent_bits + 1));
  compute_now(halved);

  const uint32_t guess = seed.value();
  const Multiplication check(top_word(b_fraction), guess);
  const Word<F> divisor = top_aligned<F>(b);
  const Word<F> dividend = shift_right_short(top_aligned<F>(a), halved);
  const Word<F> base = pack<F>(fall - (F::bias - 2), 0);
  compute_now(dividend);
  compute_now(top_word(base));
  const Word<F> estimate =
      estimate_quotient(dividend, divisor, {guess, int32_t(guess + check.upper())});
  const Rounded<quotient_spare_bits<F>, quotient_slack, Word<F>> rounded(estimate);
  if (rounded.near_halfway()) [[unlikely]] {
    // No quotient is exactly halfway, and the remainder at halfway is small enough for one word.
    const Word<F> quotient = rounded.candidate();
    const Word<F> remainder = (dividend << (F::fraction_bits + 2 - F::exponent_bits)) -
                              (2 * quotient - 1) * (divisor >> F::exponent_bits);
    return quotient - base - (top_word(remainder) >> 31);
  }
  return rounded.value() - base;
}

}  // namespace smyle::softfloat
