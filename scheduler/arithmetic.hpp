// The little arithmetic that the trainer needs, with no library and no floating point.
#pragma once

#include <stdint.h>

namespace smyle::scheduler {

template <typename T>
constexpr T min(T left, T right) {
  return right < left ? right : left;
}

template <typename T>
constexpr T max(T left, T right) {
  return left < right ? right : left;
}

template <typename T>
constexpr T clamp(T value, T low, T high) {
  return max(low, min(value, high));
}

constexpr uint64_t excess(uint64_t value, uint64_t over) { return value > over ? value - over : 0; }

// A base-2 logarithm in fixed point. Products of cycles and femtojoules would overflow, and the
// chip divides slowly; their logarithms just add and subtract.
using Log = int32_t;
inline constexpr Log doubling = 1 << 14;
inline constexpr Log percent = doubling * 100 / 6966;  // 1.01 ^ 69.66 = 2.

constexpr Log distance(Log left, Log right) { return max(left - right, right - left); }

// Within 0.01 of the true value, and never falling. Zero counts as one.
Log log_of(uint64_t value);

// part / whole in 1,024ths, and at most that.
inline constexpr uint32_t whole_share = 1024;
uint32_t share_of(uint64_t part, uint64_t whole);

}  // namespace smyle::scheduler
