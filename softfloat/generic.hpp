// Arithmetic for any format and any operands: settle the special cases, unpack, compute with a
// sticky bit, and round.
#pragma once

#include "softfloat/round.hpp"

namespace smyle::softfloat::generic {

template <typename Unsigned>
Unpacked<Unsigned> sum(Unpacked<Unsigned> a, Unpacked<Unsigned> b) {
  a = normalise(a, 1);
  b = normalise(b, 1);
  const bool ordered = a.scale != b.scale ? a.scale > b.scale : a.significand >= b.significand;
  const auto large = ordered ? a : b;
  const auto small = ordered ? b : a;
  const Unsigned aligned = shift_right_sticky(small.significand, large.scale - small.scale);
  const Unsigned total = large.significand + (a.negative == b.negative ? aligned : -aligned);
  return {large.negative && total != 0, large.scale, total};
}

template <typename F>
Unpacked<typename F::DoubleWord> product(Word<F> a, Word<F> b) {
  const auto x = unpack<F>(a);
  const auto y = unpack<F>(b);
  return {x.negative != y.negative, x.scale + y.scale,
          typename F::DoubleWord(x.significand) * y.significand};
}

template <typename F>
SMYLE_OUTLINE Word<F> add(Word<F> a, Word<F> b) {
  if (F::is_nan(a) || F::is_nan(b)) return F::nan;
  if (F::is_infinite(a)) return b == (a ^ F::sign_bit) ? F::nan : a;
  if (F::is_infinite(b)) return b;
  if (F::is_zero(a)) return F::is_zero(b) ? a & b : b;
  if (F::is_zero(b)) return a;
  return round<F>(sum(unpack<F>(a), unpack<F>(b)));
}

template <typename F>
SMYLE_OUTLINE Word<F> multiply(Word<F> a, Word<F> b) {
  const Word<F> sign = F::sign(a ^ b);
  const bool has_zero = F::is_zero(a) || F::is_zero(b);
  if (F::is_nan(a) || F::is_nan(b)) return F::nan;
  if (F::is_infinite(a) || F::is_infinite(b)) return has_zero ? F::nan : sign | F::infinity;
  if (has_zero) return sign;
  return round_any<F>(product<F>(a, b));
}

template <typename F>
SMYLE_OUTLINE Word<F> fma(Word<F> a, Word<F> b, Word<F> c) {
  // These products are exact, so adding them rounds only once.
  if (!F::is_finite(a) || !F::is_finite(b) || F::is_zero(a) || F::is_zero(b)) {
    return add<F>(multiply<F>(a, b), c);
  }
  if (!F::is_finite(c)) return F::is_nan(c) ? F::nan : c;
  if (F::is_zero(c)) return multiply<F>(a, b);
  const auto addend = unpack<F>(c);
  return round_any<F>(sum(product<F>(a, b), {addend.negative, addend.scale, addend.significand}));
}

template <typename F>
SMYLE_OUTLINE Word<F> divide(Word<F> a, Word<F> b) {
  const Word<F> sign = F::sign(a ^ b);
  if (F::is_nan(a) || F::is_nan(b)) return F::nan;
  if (F::is_infinite(a)) return F::is_infinite(b) ? F::nan : sign | F::infinity;
  if (F::is_zero(b)) return F::is_zero(a) ? F::nan : sign | F::infinity;
  if (F::is_zero(a) || F::is_infinite(b)) return sign;
  const auto dividend = unpack<F>(a);
  const auto divisor = unpack<F>(b);
  constexpr int places = F::fraction_bits + 3;
  Word<F> quotient = 0;
  Word<F> remainder = dividend.significand;
#pragma nounroll
  for (int place = 0; place <= places; ++place) {
    const bool fits = remainder >= divisor.significand;
    quotient = 2 * quotient + fits;
    remainder = 2 * (remainder - (divisor.significand & -Word<F>(fits)));
  }
  return round<F>(
      {sign != 0, dividend.scale - divisor.scale - places, quotient | (remainder != 0)});
}

template <typename F>
SMYLE_OUTLINE Word<F> sqrt(Word<F> a) {
  if (F::is_zero(a) || a == F::infinity) return a;
  if (a > F::infinity) return F::nan;  // Negative numbers too.
  const auto x = unpack<F>(a);
  // As in long division, with 2 * root + bit as the divisor. `one` is 1.0 in fixed point.
  constexpr int places = F::fraction_bits + 2;
  constexpr Word<F> one = Word<F>{1} << places;
  const int exponent = x.scale + F::fraction_bits;
  Word<F> root = 0;
  Word<F> remainder = x.significand << (2 + (exponent & 1));
#pragma nounroll
  for (Word<F> bit = one; bit != 0; bit >>= 1) {
    const Word<F> fits = -Word<F>(remainder >= 2 * root + bit);
    remainder = 2 * (remainder - ((2 * root + bit) & fits));
    root += bit & fits;
  }
  return round<F>({false, (exponent >> 1) - places, root | (remainder != 0)});
}

template <typename To, typename From>
SMYLE_OUTLINE Word<To> convert(Word<From> x) {
  const Word<To> sign = Word<To>(From::is_negative(x)) << To::sign_position;
  if (From::is_nan(x)) return To::nan;
  if (From::is_infinite(x)) return sign | To::infinity;
  if (From::is_zero(x)) return sign;
  return round_any<To>(unpack<From>(x));
}

template <typename F, typename Integer>
SMYLE_OUTLINE Word<F> from_integer(Integer x) {
  using Unsigned = unsigned _BitInt(width<Integer>);
  return round_any<F, Unsigned>({x < 0, 0, x < 0 ? -Unsigned(x) : Unsigned(x)});
}

// Rounds toward zero. A number out of range gives the nearest integer in range, and a NaN gives 0.
template <typename Integer, typename F>
SMYLE_OUTLINE Integer to_integer(Word<F> x) {
  using Unsigned = unsigned _BitInt(width<Integer>);
  constexpr int value_bits = width<Integer> - is_signed<Integer>;
  constexpr Integer largest = ~Unsigned{0} >> is_signed<Integer>;
  const int exponent = F::exponent(x) - F::bias;
  if (exponent < 0 || F::is_nan(x) || (!is_signed<Integer> && F::is_negative(x))) return 0;
  if (exponent >= value_bits) return F::is_negative(x) ? ~largest : largest;
  const Word<F> significand = F::fraction(x) | F::hidden_bit;
  const int scale = exponent - F::fraction_bits;
  const Unsigned magnitude = scale < 0 ? significand >> -scale : Unsigned(significand) << scale;
  return F::is_negative(x) ? -magnitude : magnitude;
}

}  // namespace smyle::softfloat::generic
