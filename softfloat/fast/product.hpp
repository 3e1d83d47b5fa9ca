// The product of two significands, and how to round it.
#pragma once

#include "softfloat/fast/common.hpp"

namespace smyle::softfloat {

template <typename F>
struct TwoWords {
  Word<F> upper;
  Word<F> lower;
};

// A product of top-aligned significands. It is begun early, so that the multiplier works while the
// exponents are checked. Then take either exact(), or estimate() and, if that won't do, refined().
// The estimate is of the upper word, and too low by less than `slack`.
template <typename F>
class Product;

template <>
class Product<Binary32> {
 public:
  static constexpr uint32_t slack = 1;

  Product(uint32_t a, uint32_t b) : whole_(top_aligned<Binary32>(a), top_aligned<Binary32>(b)) {}

  uint32_t estimate() { return upper_ = whole_.upper(); }
  TwoWords<Binary32> refined() const { return {upper_, whole_.lower()}; }
  TwoWords<Binary32> exact() const { return {whole_.upper(), whole_.lower()}; }

 private:
  Multiplication whole_;
  uint32_t upper_ = 0;
};

// Three of the four partial products make the estimate.
template <>
class Product<Binary64> {
 public:
  static constexpr uint32_t slack = 4;

  Product(uint64_t a, uint64_t b)
      : a_(top_aligned<Binary64>(a)), b_(top_aligned<Binary64>(b)), running_(high(a_), high(b_)) {}

  SMYLE_INLINE uint64_t estimate() {
    compute_now(join(low(a_), low(b_)));
    upper_ = join(running_.upper(), running_.lower());
    running_ = {high(a_), low(b_)};
    const uint32_t first_cross = running_.upper();
    middle_ = running_.lower();
    running_ = {low(a_), high(b_)};
    upper_ += first_cross;
    compute_now(upper_);
    return upper_ += running_.upper();
  }

  SMYLE_INLINE TwoWords<Binary64> refined() {
    const uint32_t second_cross = running_.lower();
    running_ = {low(a_), low(b_)};
    const uint64_t crosses = uint64_t{middle_} + second_cross;
    const uint64_t middle = crosses + running_.upper();
    return {upper_ + high(middle), join(low(middle), running_.lower())};
  }

  SMYLE_INLINE TwoWords<Binary64> exact() {
    estimate();
    return refined();
  }

 private:
  uint64_t a_;
  uint64_t b_;
  Multiplication running_;
  uint64_t upper_ = 0;
  uint32_t middle_ = 0;
};

// Rounds a significand whose top byte is not zero, and whose lower word matters only as zero or
// not. With its top bit set, the result's head would be head + 1.
template <typename F>
SMYLE_INLINE Word<F> round_leading(uint32_t head, TwoWords<F> x) {
  const uint32_t shift = leading_zeros_in_byte(top_byte(x.upper));
  const Word<F> normalised = x.upper << shift;
  // All spare bits but one are dropped first, so that rounding up cannot overflow.
  const Word<F> result =
      F::from_head(head - shift) + (((normalised >> (F::exponent_bits - 1)) + 1) >> 1);
  constexpr uint32_t half = 1U << (F::exponent_bits - 1);
  if ((normalised & (2 * half - 1)) == half) [[unlikely]] {
    return result & ~Word<F>(x.lower == 0);
  }
  return result;
}

}  // namespace smyle::softfloat
