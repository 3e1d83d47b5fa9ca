// Inputs for the kernels. They are seeded, so every process makes the same ones.
#pragma once

#include <cstdint>
#include <type_traits>
#include <vector>

namespace smyle::bench {

// Each call starts a new sequence, so that two arrays of one workload differ.
class Random {
 public:
  Random() : state_(++sequences_ << 40) {}

  // In [0, 1), by SplitMix64: <random> would take longer than the kernels.
  double next() {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return static_cast<int64_t>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
  }

 private:
  static inline uint64_t sequences_ = 0;
  uint64_t state_;
};

// Values in [low, high).
template <typename T>
std::vector<T> uniform(int count, double low, double high) {
  Random random;
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(low + (high - low) * random.next());
  return values;
}

inline std::vector<uint32_t> random_words(int count) { return uniform<uint32_t>(count, 0, 0x1p32); }

template <typename To, typename From>
std::vector<To> converted(const std::vector<From>& values) {
  return {values.begin(), values.end()};
}

// Keys in [0, limit), of which the low ones are far more common.
std::vector<int> skewed_keys(int count, int limit);

// Rising, with gaps of one to three.
std::vector<int> rising_keys(int count);

// Like a photograph: shading, edges and noise. `shift` moves the scene to the left and up.
std::vector<uint8_t> picture(int width, int height, int shift = 0);

// Points x, y, z in the unit cube, each with a w in [low, high): a mass or a radius.
std::vector<float> bodies(int count, double low, double high);

// Compressed sparse rows, or a graph's edges. Rows are uneven, and most entries lie near the
// diagonal, as in a mesh.
struct SparsePattern {
  SparsePattern(int rows, int mean_row_length);

  std::vector<int> row_starts;
  std::vector<int> columns;
};

}  // namespace smyle::bench
