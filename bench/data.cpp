#include "bench/data.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace smyle::bench {

std::vector<int> skewed_keys(int count, int limit) {
  Random random;
  std::vector<int> keys(count);
  for (int& key : keys) key = static_cast<int>(limit * random.next() * random.next());
  return keys;
}

std::vector<int> rising_keys(int count) {
  std::vector<int> keys = uniform<int>(count, 1, 4);
  std::partial_sum(keys.begin(), keys.end(), keys.begin());
  return keys;
}

std::vector<uint8_t> picture(int width, int height, int shift) {
  std::vector<double> waves(std::max(width, height) + shift);
  for (size_t i = 0; i < waves.size(); ++i) waves[i] = std::sin(i / 7.0) + std::sin(i / 61.0);

  Random random;
  std::vector<uint8_t> pixels;
  pixels.reserve(width * height);
  for (int y = shift; y < height + shift; ++y) {
    for (int x = shift; x < width + shift; ++x) {
      const int patch = (x / 23 + y / 17) % 3;
      pixels.push_back(90 + 20 * waves[x] * waves[y] + 30 * patch + 12 * random.next());
    }
  }
  return pixels;
}

std::vector<float> bodies(int count, double low, double high) {
  std::vector<float> values = uniform<float>(4 * count, 0, 1);
  for (size_t w = 3; w < values.size(); w += 4) values[w] = low + (high - low) * values[w];
  return values;
}

SparsePattern::SparsePattern(int rows, int mean_row_length) : row_starts{0} {
  constexpr double far_share = 0.1;
  const int band = std::min(rows, 64 * mean_row_length);
  Random random;
  for (int row = 0; row < rows; ++row) {
    // The product of two uniform values has a mean of a quarter, and a long tail.
    const int length = 1 + static_cast<int>(4 * mean_row_length * random.next() * random.next());
    for (int i = 0; i < length; ++i) {
      const int near = (row + rows - band / 2 + int(band * (i + random.next()) / length)) % rows;
      columns.push_back(random.next() < far_share ? int(rows * random.next()) : near);
    }
    row_starts.push_back(columns.size());
  }
}

}  // namespace smyle::bench
