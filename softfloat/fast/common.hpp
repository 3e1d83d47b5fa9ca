// What the fast paths share. They take normal operands with normal results, work on the packed
// bits where they can, and leave everything else to the generic routines.
#pragma once

#include "softfloat/generic.hpp"

namespace smyle::softfloat {

template <typename F>
using Signed = _BitInt(width<Word<F>>);

// The significand with its leading one in the top bit, and exponent_bits spare bits below.
template <typename F>
constexpr Word<F> top_aligned(Word<F> x) {
  return x << F::exponent_bits | F::sign_bit;
}

// The significand as an integer.
template <typename F>
SMYLE_INLINE Word<F> significand(Word<F> x) {
  return x - F::from_head(opaque(F::head(x) - 1));
}

// Moderate exponents are the middle quarter, where no product or quotient can leave the normal
// range. The offsets of several can be tested at once, combined with `|`.
template <typename F>
struct Moderate {
  static constexpr uint32_t count = (F::special_exponent + 1) / 4;
  static constexpr uint32_t first = F::bias + 1 - count / 2;

  static constexpr uint32_t offset(Word<F> x) { return F::head(x) - first; }
  static constexpr uint32_t outside(uint32_t offsets) { return offsets & 3 * count; }
};

// The bits of an exponent, or of a difference of two, that count whole words.
template <typename F>
constexpr uint32_t whole_words = F::special_exponent + 1 - width<Word<F>>;

constexpr bool within(int x, int first, int last) { return x >= first && x <= last; }

// Rounds to even, given the 32 bits below the last place. The lowest may be sticky.
template <typename F>
SMYLE_INLINE Word<F> round_truncated(Word<F> truncated, uint32_t rest) {
  return truncated + ((rest | (uint32_t(truncated) & 1)) > 1U << 31);
}

// A significand with `Spare` extra bits, rounded half up. The true value lies from `estimate` to
// below estimate + Slack, where Slack is a power of two. Unless it may be at or near halfway, this
// is the correct rounding; if it may, that is `value` or one less.
template <int Spare, uint32_t Slack, typename Unsigned>
struct Rounded {
  explicit constexpr Rounded(Unsigned estimate)
      : raised(estimate + ((1U << (Spare - 1)) + Slack - 1)) {}

  constexpr Unsigned value() const { return raised >> Spare; }
  constexpr bool near_halfway() const { return (raised & ((1U << Spare) - Slack)) == 0; }

  // value() for the rare path. Shared with that, it could not fill the branch's delay slot.
  Unsigned candidate() const { return opaque(raised) >> Spare; }

  Unsigned raised;
};

// The bits of a number with this head, given its significand, whose leading one adds 1 to the head.
template <typename F>
SMYLE_INLINE Word<F> pack(uint32_t head, Word<F> significand) {
  return F::from_head(opaque(head)) + significand;
}

}  // namespace smyle::softfloat
