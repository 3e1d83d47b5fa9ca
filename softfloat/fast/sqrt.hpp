// Square root, from a guess at its reciprocal, with multiplications only.
#pragma once

#include "softfloat/fast/common.hpp"
#include "softfloat/fast/seeds.hpp"

namespace smyle::softfloat {

// One step of Goldschmidt's method, for a radicand from 1 to 4 with 30 fraction bits.
struct RootStep {
  SMYLE_INLINE RootStep(uint32_t radicand, uint32_t seed) {
    const uint32_t guess = multiply_high(radicand, seed);
    // Their product falls short of 1 by twice their relative error.
    error = 0x7fff'ffff - multiply_high(2 * guess, seed);
    root = guess + multiply_high(guess, error);
  }

  uint32_t root;   // With 30 fraction bits. Too low, by less than 4.
  uint32_t error;  // Of the seed, relative to it, with 32 fraction bits.
};

// Both estimates are for a top-aligned radicand, halved if its exponent is even.
template <typename F>
constexpr int root_spare_bits = width<Word<F>> == 32 ? 7 : 6;
template <typename F>
constexpr uint32_t root_slack = width<Word<F>> == 32 ? 4 : 8;

SMYLE_INLINE uint32_t estimate_root(uint32_t radicand, uint32_t seed) {
  return RootStep(radicand, seed).root;
}

// Adds remainder / (2 * root), as in Newton's method, which can overshoot by up to 3.
SMYLE_INLINE uint64_t estimate_root(uint64_t radicand, uint32_t seed) {
  const RootStep step(high(radicand), seed);
  const Multiplication square(step.root, step.root);
  compute_now(radicand >> 2);
  const uint64_t remainder = (radicand >> 2) - join(square.upper(), square.lower());
  const Multiplication refinement(seed >> 1, step.error);
  const uint64_t shifted = uint64_t{step.root} << 28;
  compute_now(low(remainder >> 2));
  return shifted + multiply_high(remainder >> 2, (seed >> 1) + refinement.upper()) - 3;
}

template <typename F>
SMYLE_INLINE Word<F> square_root(Word<F> a) {
  const Seed seed = reciprocal_root_seed(top_word(a << F::exponent_bits));
  const uint32_t head = opaque(F::head(a));
  if (head - 1 >= F::special_exponent - 1) [[unlikely]] {
    if (F::is_zero(a)) return a;
    SMYLE_JUMP return generic::sqrt<F>(a);
  }
  const Word<F> radicand = shift_right_short(top_aligned<F>(a), head & 1);
  const Word<F> base = pack<F>((head + F::bias - 2) >> 1, 0);
  compute_now(radicand);
  compute_now(top_word(base));
  const Rounded<root_spare_bits<F>, root_slack<F>, Word<F>> rounded(
      estimate_root(radicand, seed.value()));
  if (rounded.near_halfway()) [[unlikely]] {
    // No root is exactly halfway, and the remainder at halfway is small enough for one word.
    const Word<F> root = rounded.candidate();
    const Word<F> halfway = 2 * root - 1;
    const Word<F> remainder =
        (radicand << (F::fraction_bits + 3 - F::exponent_bits)) - halfway * halfway;
    return base + root - (top_word(remainder) >> 31);
  }
  return base + rounded.value();
}

}  // namespace smyle::softfloat
