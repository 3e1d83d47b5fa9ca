// Fused multiply-add. In a running sum the product is well below the addend and seldom changes its
// exponent, so the product is rounded at the addend's last place and added straight into its bits.
#pragma once

#include "softfloat/fast/multiply.hpp"

namespace smyle::softfloat {

// A difference of heads. The top-aligned addend's unit is 2^(gap + 1) times that of the product's
// upper word, and the bit above the exponent's says whether their signs differ.
template <typename F>
struct Gap {
  constexpr uint32_t far() const { return bits & whole_words<F>; }
  constexpr uint32_t places() const { return bits & (width<Word<F>> - 1); }
  Word<F> subtracting() const {
    return repeated<Word<F>>(top_bit_mask(bits << (31 - F::exponent_bits)));
  }
  // How many places the addend lies below the product.
  constexpr Gap reversed() const { return {~bits}; }

  uint32_t bits;
};

// Rounds an exact sum of any size.
template <typename F>
SMYLE_INLINE Word<F> round_sum(uint32_t head, TwoWords<F> sum) {
  if (top_byte(sum.upper) == 0) [[unlikely]] {
    // Deep cancellation is no accident: this is how maths libraries find a product's error.
    if (sum.upper == 0) {
      if (sum.lower == 0) return 0;
      sum = {sum.lower, 0};
      head -= width<Word<F>>;
    }
    const uint32_t shift = shift_to_top_byte(sum.upper);
    const Word<F> brought_up = sum.lower >> 1 >> (~shift & (width<Word<F>> - 1));
    return round_leading<F>(head - shift, {sum.upper << shift | brought_up, sum.lower << shift});
  }
  return round_leading<F>(head, sum);
}

// The addend is the larger, so the sum is taken in its frame, with one bit of headroom.
template <typename F>
SMYLE_INLINE Word<F> add_product_to_addend(TwoWords<F> product, Word<F> c, Gap<F> gap) {
  const Word<F> subtracting = gap.subtracting();
  const Word<F> aligned = product.upper >> gap.places() >> 2;
  const Word<F> rest = ((aligned << 2 << gap.places()) ^ product.upper) | product.lower;
  const Word<F> sum = (opaque(top_aligned<F>(c)) >> 1) + (aligned ^ subtracting) +
                      (uint32_t(subtracting) & (rest == 0));
  if (top_byte(sum) == 0) [[unlikely]] {
    // Only a difference with no gap cancels so deeply.
    const Word<F> lower = product.upper << (width<Word<F>> - 2) | product.lower >> 2;
    return round_sum<F>(F::head(c), {sum, -lower});
  }
  return round_leading<F>(F::head(c), {sum, rest});
}

// The product is about as large or larger, so the sum is exact in its two words.
template <typename F>
SMYLE_INLINE Word<F> add_addend_to_product(uint32_t heads, TwoWords<F> product, Word<F> c,
                                           Gap<F> gap) {
  const TwoWords<F> addend{top_aligned<F>(c) >> gap.reversed().places(),
                           c << (F::exponent_bits + 1) << gap.places()};
  const Word<F> subtracting = gap.reversed().subtracting();
  uint32_t head = heads - F::bias;

  // x - y is ~(~x + y), so that one addition serves both signs.
  const Word<F> lower = (product.lower ^ subtracting) + addend.lower;
  const Word<F> upper =
      (product.upper ^ subtracting) + addend.upper + is_below(lower, addend.lower);
  TwoWords<F> sum{upper ^ subtracting, lower ^ subtracting};
  if (is_below(upper, product.upper ^ subtracting)) [[unlikely]] {
    // The difference is negative, or the sum carried out of the top.
    if (subtracting != 0) {
      sum = {upper + (sum.lower == 0), -sum.lower};
      head += F::head(F::sign_bit);
    } else {
      sum = {upper >> 1 | F::sign_bit, lower | (upper & 1)};
      ++head;
    }
  }
  return round_sum<F>(head, sum);
}

// Within this range of products no sum leaves the normal range, and a Gap, which wraps around,
// cannot mistake a special addend for a near one.
template <typename F>
constexpr bool is_safe_product(Word<F> a, Word<F> b) {
  return F::is_normal(a) && F::is_normal(b) &&
         within(product_exponent<F>(a, b), 2 * F::fraction_bits + 2,
                F::special_exponent - width<Word<F>> - 3);
}

template <typename F>
SMYLE_INLINE Word<F> fused_multiply_add(Word<F> a, Word<F> b, Word<F> c) {
  Product<F> product(a, b);
  if (Moderate<F>::outside(Moderate<F>::offset(a) | Moderate<F>::offset(b))) [[unlikely]] {
    if (has_zero_product<F>(a, b)) {
      if (F::is_normal(c)) [[likely]] {
        return c;
      }
      if (F::is_zero(c)) return c & (a ^ b);
      SMYLE_JUMP return generic::fma<F>(a, b, c);
    }
    if (!is_safe_product<F>(a, b)) SMYLE_JUMP return generic::fma<F>(a, b, c);
  }

  const uint32_t heads = F::head(a) + F::head(b);
  const Gap<F> gap{F::head(c) - heads + (F::bias - 2)};
  if (gap.far() == 0) [[likely]] {
    const Word<F> subtracting = gap.subtracting();
    compute_now(low(subtracting));
    const Word<F> estimate = product.estimate();
    if (gap.places() < 32) [[likely]] {
      const Rounded<F::exponent_bits + 1, Product<F>::slack, Word<F>> rounded(
          shift_right_short(estimate, gap.bits));
      // A difference is one too low here, so that landing on a power of two counts as leaving the
      // exponent: places are finer just below it.
      const Word<F> sum = c + (rounded.value() ^ subtracting);
      if (!rounded.near_halfway()) [[likely]] {
        if (opaque(F::head(sum)) == F::head(c)) [[likely]] {
          return sum - subtracting;
        }
      }
    }
    return add_product_to_addend<F>(product.refined(), c, gap);
  }
  if (gap.reversed().far() == 0) [[likely]] {
    return add_addend_to_product<F>(heads, product.exact(), c, gap);
  }
  if (F::is_zero(c)) return round_product<F>(heads, product);
  if (F::is_finite(c) && F::exponent(c) > product_exponent<F>(a, b)) return c;
  SMYLE_JUMP return generic::fma<F>(a, b, c);
}

}  // namespace smyle::softfloat
