// The IEEE 754 interchange formats. Every routine takes and returns a number's bits.
#pragma once

#include <stdint.h>

namespace smyle::softfloat {

template <typename Integer>
constexpr int width = sizeof(Integer) * 8;

// `Word` holds a number's bits or its significand, and `DoubleWord` a product of two of them.
template <typename WordType, typename DoubleWordType, int ExponentBits, int FractionBits>
struct Format {
  using Word = WordType;
  using DoubleWord = DoubleWordType;

  static constexpr int exponent_bits = ExponentBits;
  static constexpr int fraction_bits = FractionBits;
  static constexpr int sign_position = ExponentBits + FractionBits;
  static constexpr int special_exponent = (1 << ExponentBits) - 1;  // Of infinities and NaNs.
  static constexpr int bias = special_exponent / 2;

  static constexpr Word sign_bit = Word{1} << sign_position;
  static constexpr Word hidden_bit = Word{1} << FractionBits;
  static constexpr Word infinity = sign_bit - hidden_bit;
  static constexpr Word nan = infinity | hidden_bit >> 1;  // The only NaN that a routine returns.

  static constexpr Word sign(Word x) { return x & sign_bit; }
  static constexpr Word magnitude(Word x) { return x & (sign_bit - 1); }
  static constexpr Word fraction(Word x) { return x & (hidden_bit - 1); }
  static constexpr int exponent(Word x) { return (x >> FractionBits) & special_exponent; }

  static constexpr bool is_negative(Word x) { return sign(x) != 0; }
  static constexpr bool is_zero(Word x) { return magnitude(x) == 0; }
  static constexpr bool is_finite(Word x) { return exponent(x) != special_exponent; }
  static constexpr bool is_infinite(Word x) { return magnitude(x) == infinity; }
  static constexpr bool is_nan(Word x) { return magnitude(x) > infinity; }
};

using Binary16 = Format<uint32_t, uint64_t, 5, 10>;
using Binary32 = Format<uint32_t, uint64_t, 8, 23>;
using Binary64 = Format<uint64_t, unsigned _BitInt(128), 11, 52>;

template <typename F>
using Word = typename F::Word;

}  // namespace smyle::softfloat
