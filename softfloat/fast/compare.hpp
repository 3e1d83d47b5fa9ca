// Comparisons. Numbers of one sign are ordered as their bits are, in reverse if negative.
#pragma once

#include "softfloat/fast/common.hpp"

namespace smyle::softfloat {

template <typename F>
SMYLE_INLINE int unordered(Word<F> a, Word<F> b) {
  return int{F::is_nan(a)} | F::is_nan(b);
}

template <typename F>
SMYLE_INLINE int nonzero_unless_equal(Word<F> a, Word<F> b) {
  if (a == b) return F::is_nan(a);
  const Word<F> either = a | b;
  return top_word(either) << 1 | (width<Word<F>> > 32 ? low(either) : 0);
}

// Each is 1 or 0. `less` means nothing if the numbers are unordered.
struct Order {
  int less;
  int unordered;
};

template <typename F>
SMYLE_INLINE Order order(Word<F> a, Word<F> b) {
  const uint32_t a_size = opaque(top_word(a) << 1);
  const uint32_t b_size = opaque(top_word(b) << 1);
  const uint32_t reversal = top_bit_mask(top_word(a & b));
  int less = int32_t(top_word(a) ^ reversal) < int32_t(top_word(b) ^ reversal);
  if constexpr (width<Word<F>> == 32) {
    return {less & int(opaque((a_size | b_size) != 0)), int(opaque(unordered<F>(a, b)))};
  } else {
    constexpr uint32_t infinity = top_word(F::infinity) << 1;
    const uint32_t finite = opaque(a_size < infinity) & opaque(b_size < infinity);
    if (finite != 0 && a_size != b_size) [[likely]]
      return {less, 0};
    if (high(a) == high(b)) less = (low(a) ^ reversal) < (low(b) ^ reversal);
    return {less & !F::is_zero(a | b), unordered<F>(a, b)};
  }
}

// The compiler tests each result against zero in the way that the routine's name says.
template <typename F>
SMYLE_INLINE int negative_if_less(Word<F> a, Word<F> b) {
  const auto [less, unordered] = order<F>(a, b);
  return unordered - less;
}

template <typename F>
SMYLE_INLINE int positive_if_greater(Word<F> a, Word<F> b) {
  const auto [greater, unordered] = order<F>(b, a);
  return greater - unordered;
}

template <typename F>
SMYLE_INLINE int positive_unless_at_most(Word<F> a, Word<F> b) {
  const auto [greater, unordered] = order<F>(b, a);
  return greater | unordered;
}

template <typename F>
SMYLE_INLINE int negative_unless_at_least(Word<F> a, Word<F> b) {
  return -positive_unless_at_most<F>(b, a);
}

}  // namespace smyle::softfloat
