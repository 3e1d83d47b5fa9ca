// First guesses at 1 / x and 1 / sqrt(x), good to 15 bits. Each interval of x has a tangent line,
// which lies below the curve, so that every later step errs on a known side.
#pragma once

#include "softfloat/bits.hpp"

namespace smyle::softfloat {

// A guess whose multiplication is still running.
struct Seed {
  uint32_t value() const { return start - fall.upper(); }

  uint32_t start;
  Multiplication fall;
};

// A curve of 32-bit fractions, in 128 straight pieces. To keep the table small in the cache, a
// piece is one word: its value at x = 0, whose lowest bits are also its slope.
class Seeds {
 public:
  // `curve(x)` falls as x goes from 0 to 1, and `descent(x)`, below 1, says how fast.
  consteval Seeds(auto curve, auto descent) {
    for (int piece = 0; piece < pieces; ++piece) {
      const double middle = (piece + 0.5) / pieces;
      const uint32_t slope = descent(middle) * (1 << slope_bits);
      const double rounded_descent = double(slope) / (1 << slope_bits);
      // A line of the rounded slope may cross the curve, so it is lowered to clear it everywhere.
      double start = 2;
      for (int step = 0; step <= 64; ++step) {
        const double x = (piece + step / 64.0 * (1 - 0x1p-25)) / pieces;
        const double clearing = curve(x) + rounded_descent * x;
        if (clearing < start) start = clearing;
      }
      const uint32_t highest = uint64_t(start * 0x1p32) - margin;
      lines_[piece] = highest - (highest - slope) % (1 << slope_bits);
    }
  }

  SMYLE_INLINE Seed operator()(uint32_t x) const {
    const uint32_t line = lines_[x >> 25];
    return {line, {line << (32 - slope_bits), x}};
  }

 private:
  static constexpr int pieces = 128;
  static constexpr int slope_bits = 11;
  static constexpr uint32_t margin = 64;  // Covers the curve between the points tried.

  alignas(64) uint32_t lines_[pieces]{};
};

// 1 / (1 + x).
inline constexpr Seeds reciprocal_seed([](double x) { return 1 / (1 + x); },
                                       [](double x) { return 1 / (1 + x) / (1 + x); });

namespace detail {

// x is an exponent's lowest bit and then a fraction, which stand for 2 to 4 and then 1 to 2.
consteval double radicand(double x) { return x < 0.5 ? 2 + 4 * x : 2 * x; }

consteval double reciprocal_root(double x) {
  double guess = 0.7;
  for (int step = 0; step < 6; ++step) guess *= 1.5 - 0.5 * radicand(x) * guess * guess;
  return guess;
}

consteval double reciprocal_root_descent(double x) {
  return (x < 0.5 ? 2 : 1) * reciprocal_root(x) / radicand(x);
}

}  // namespace detail

inline constexpr Seeds reciprocal_root_seed(detail::reciprocal_root,
                                            detail::reciprocal_root_descent);

}  // namespace smyle::softfloat
