// The IEEE 754 interchange formats. Every routine takes and returns a number's bits.
#pragma once

#include "softfloat/machine.hpp"

namespace smyle::softfloat {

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
  static constexpr Word nan = infinity | hidden_bit >> 1;

  static constexpr Word sign(Word x) { return x & sign_bit; }
  static constexpr Word magnitude(Word x) { return x & (sign_bit - 1); }
  static constexpr Word fraction(Word x) { return x & (hidden_bit - 1); }
  static constexpr int exponent(Word x) { return (x >> FractionBits) & special_exponent; }

  // The sign and the exponent. Adding two heads adds the exponents and multiplies the signs.
  static constexpr uint32_t head(Word x) { return x >> FractionBits; }
  static constexpr Word from_head(uint32_t head) { return Word(head) << FractionBits; }

  static constexpr bool is_normal(Word x) { return ((head(x) + 1) & (special_exponent - 1)) != 0; }
  static constexpr bool is_negative(Word x) { return sign(x) != 0; }
  static constexpr bool is_finite(Word x) { return (~head(x) & special_exponent) != 0; }
  static constexpr bool is_infinite(Word x) { return magnitude(x) == infinity; }
  static bool is_zero(Word x) { return summary(x) == 0; }
  static bool is_nan(Word x) { return summary(x) > top_word(infinity << unused_bits) << 1; }

 private:
  static constexpr int unused_bits = width<Word> - 1 - sign_position;

  // The magnitude's top, and whether any bit below that is set. Shifting the sign out is cheaper
  // than masking it.
  static uint32_t summary(Word x) {
    return opaque(top_word(x << unused_bits) << 1) | any_below_top_word(x);
  }
};

using Binary16 = Format<uint32_t, uint64_t, 5, 10>;
using Binary32 = Format<uint32_t, uint64_t, 8, 23>;
using Binary64 = Format<uint64_t, unsigned _BitInt(128), 11, 52>;

template <typename F>
using Word = typename F::Word;

}  // namespace smyle::softfloat
