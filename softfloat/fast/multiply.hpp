// Multiplication. The upper half of the significands' product nearly always settles the rounding.
#pragma once

#include "softfloat/fast/product.hpp"

namespace smyle::softfloat {

// The exponent of a product whose significand stays below 2.
template <typename F>
constexpr int product_exponent(Word<F> a, Word<F> b) {
  return F::exponent(a) + F::exponent(b) - F::bias;
}

template <typename F>
SMYLE_INLINE bool has_zero_product(Word<F> a, Word<F> b) {
  return (F::is_zero(a) || F::is_zero(b)) && F::is_finite(a | b);
}

// For a normal product of normal numbers. `heads` is the sum of theirs.
template <typename F>
SMYLE_INLINE Word<F> round_product(uint32_t heads, Product<F>& product) {
  const uint32_t head = opaque(heads - (F::bias + 1));
  compute_now(head);
  const Word<F> estimate = product.estimate();
  const uint32_t carry = top_word(estimate) >> 31;
  const Rounded<F::exponent_bits - 1, Product<F>::slack, Word<F>> rounded(
      shift_right_short(estimate, carry));
  if (rounded.near_halfway()) [[unlikely]] {
    // Opaque, so that the common path keeps a return of its own, with a full delay slot.
    return opaque(round_leading<F>(head + 1, product.refined()));
  }
  return F::from_head(head + carry) + rounded.value();
}

template <typename F>
SMYLE_INLINE Word<F> multiply(Word<F> a, Word<F> b) {
  Product<F> product(a, b);
  if (Moderate<F>::outside(Moderate<F>::offset(a) | Moderate<F>::offset(b))) [[unlikely]] {
    if (has_zero_product<F>(a, b)) return F::sign(a ^ b);
    if (!F::is_normal(a) || !F::is_normal(b) ||
        !within(product_exponent<F>(a, b), 1, F::special_exponent - 2)) {
      SMYLE_JUMP return generic::multiply<F>(a, b);
    }
  }
  return round_product<F>(F::head(a) + F::head(b), product);
}

}  // namespace smyle::softfloat
