// Division and shifts of 64-bit integers on a 32-bit machine.
#pragma once

#include "softfloat/bits.hpp"

namespace smyle::softfloat {

template <typename Integer>
struct Division {
  Integer quotient;
  Integer remainder;
};

// One 16-bit digit of long division (Knuth's algorithm D): divides top * 2^16 + next, for a
// divisor with its top bit set and above `top`.
SMYLE_INLINE Division<uint32_t> divide_digit(uint32_t top, uint32_t next, uint32_t divisor) {
  uint32_t digit = top / (divisor >> 16);
  const uint32_t partial = (top % (divisor >> 16)) << 16 | next;
  const uint32_t owed = digit * (divisor & 0xffff);
  const uint32_t too_high = opaque(owed > partial);
  digit -= too_high + (too_high & (owed - partial > divisor));
  return {digit, (top << 16 | next) - digit * divisor};
}

// For a divisor with its top bit set, and a quotient that fits in 32 bits.
inline uint32_t divide_normalised(uint64_t dividend, uint32_t divisor) {
  const auto first = divide_digit(high(dividend), low(dividend) >> 16, divisor);
  const auto second = divide_digit(first.remainder, low(dividend) & 0xffff, divisor);
  return first.quotient << 16 | second.quotient;
}

// Dividing by zero gives all ones.
SMYLE_OUTLINE inline uint64_t long_quotient(uint64_t a, uint64_t b) {
  if (high(b) == 0) {
    if (low(b) == 0) return ~uint64_t{0};
    const int shift = leading_zeros(low(b));
    const uint64_t rest = join(high(a) % low(b), low(a));
    return join(high(a) / low(b), divide_normalised(rest << shift, low(b) << shift));
  }
  // Dividing by b's leading 32 bits gives the quotient or one more.
  const int shift = leading_zeros(high(b));
  uint32_t estimate = divide_normalised(a >> 1, high(b << shift)) >> (31 - shift);
  estimate -= estimate != 0;
  return uint64_t{estimate} + (a - estimate * b >= b);
}

inline Division<uint64_t> divide_integers(uint64_t a, uint64_t b) {
  if (high(a | b) == 0 && b != 0) [[likely]] {
    return {low(a) / low(b), low(a) % low(b)};
  }
  const uint64_t quotient = long_quotient(a, b);
  return {quotient, a - quotient * b};
}

inline Division<int64_t> divide_integers(int64_t a, int64_t b) {
  const auto [quotient, remainder] =
      divide_integers(negate_if<uint64_t>(a >> 63, a), negate_if<uint64_t>(b >> 63, b));
  return {int64_t(negate_if<uint64_t>((a ^ b) >> 63, quotient)),
          int64_t(negate_if<uint64_t>(a >> 63, remainder))};
}

// Shift counts are taken modulo 64.
constexpr uint64_t shift_left(uint64_t x, unsigned count) {
  const unsigned within = count & 31;
  if (count & 32) return join(low(x) << within, 0);
  return join(high(x) << within | low(x) >> 1 >> (31 - within), low(x) << within);
}

template <typename Integer>
SMYLE_INLINE Integer shift_right(Integer x, unsigned count) {
  return shift_right_short(count & 32 ? x >> 32 : x, count);
}

}  // namespace smyle::softfloat
