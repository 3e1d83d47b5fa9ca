// Addition. The smaller operand's significand is added straight into the larger one's bits, which
// is the whole job unless the exponent changes. Order and signs are settled with masks, not
// branches, because real data makes them random.
#pragma once

#include "softfloat/fast/common.hpp"

namespace smyle::softfloat {

// The sum reached the next power of two, so its fraction is one bit too long.
template <typename F>
SMYLE_INLINE Word<F> halve_sum(uint32_t head, Word<F> sum, bool inexact) {
  const Word<F> power = pack<F>(head + 1, 0);
  const Word<F> fraction = sum - power;
  return power + ((fraction + ((uint32_t(sum) >> 1 & 1) | inexact)) >> 1);
}

// An exact difference, in halves of the last place of a number with this head.
template <typename F>
SMYLE_INLINE Word<F> pack_difference(uint32_t head, Word<F> halves) {
  const uint32_t leading_byte = halves >> (F::fraction_bits - 7);
  if (leading_byte != 0) [[likely]] {
    const uint32_t shift = leading_zeros_in_byte(leading_byte);
    return pack<F>(head - 2 - shift, halves << shift);
  }
  if (halves == 0) return 0;
  const uint32_t shift = leading_zeros(halves) - F::exponent_bits;
  return pack<F>(head - 2 - shift, halves << shift);
}

template <typename F>
SMYLE_INLINE Word<F> add(Word<F> a, Word<F> b) {
  const Word<F> differing = a ^ b;
  // The top bit of (a - b) ^ a ^ b is the borrow from subtracting the magnitudes.
  const Word<F> swap = differing & top_bit_mask((a - b) ^ differing);
  const Word<F> large = a ^ swap;
  const Word<F> small = b ^ swap;
  const uint32_t head = F::head(large);

  // This leaves out the two highest exponents and the lowest 30 or 62. So the sum is normal, and a
  // zero or subnormal `small` is too far below to matter.
  if (((head + 2) & whole_words<F>) == 0) [[unlikely]] {
    if (F::is_zero(large)) return large & small;
    SMYLE_JUMP return generic::add<F>(large, small);
  }
  uint32_t distance = head - F::head(small);
  Signed<F> addend = negate_if(top_bit_mask(differing), significand<F>(small));
  if ((distance & whole_words<F>) != 0) [[unlikely]] {
    return large;
  }
  if (width<Word<F>> > 32 && (distance & 32) != 0) [[unlikely]] {
    if ((distance & 63) > F::fraction_bits + 2) return large;
    // The bits that this folds into a sticky one are all well below the last place.
    addend = addend >> 24 | (low(addend) << 8 != 0);
    distance -= 24;
  }

  const Signed<F> aligned = shift_right_short(addend, distance);
  const Word<F> sum = large + aligned;
  // With no distance the exponent always changes, so the shift that is out of range is not used.
  if (F::head(sum) == head) [[likely]] {
    return round_truncated<F>(sum, uint32_t(addend) << (-distance & 31));
  }
  if (addend >= 0) {
    return halve_sum<F>(head, sum, uint32_t(aligned) << (distance & 31) != uint32_t(addend));
  }
  const Word<F> halves = shift_right_short(2 * addend, distance);
  if ((distance & 30) == 0) return pack_difference<F>(head, 2 * significand<F>(large) + halves);
  // Exactly one leading bit is lost, and the packed sum's borrow lowers the exponent to match.
  const uint32_t rest = uint32_t(2 * addend) << (-distance & 31);
  return round_truncated<F>(large + F::fraction(large) + halves, rest);
}

template <typename F>
SMYLE_INLINE Word<F> subtract(Word<F> a, Word<F> b) {
  SMYLE_JUMP return add<F>(a, b ^ F::sign_bit);
}

}  // namespace smyle::softfloat
