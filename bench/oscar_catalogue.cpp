// The programs of the OSCAR vector multicore's paper. A shape's x is how often each one computes.
#include "bench/data.hpp"
#include "bench/workload.hpp"

namespace smyle::bench {
namespace {

constexpr std::array<Shape, 3> rounds{{{0}, {1}, {2}}};

// The scalar forms have one work-item.
template <int inputs, int outputs, int columns = 1, int rows = 1>
Workload one_group(Shape shape) {
  return {{columns, rows},
          {columns, rows},
          {in(uniform<float>(inputs, -1, 1)), out<float>(outputs), shape.x}};
}

// A heavy diagonal makes it positive definite.
template <int items>
Workload factoring(Shape shape) {
  constexpr int n = 64;
  std::vector<float> matrix = uniform<float>(n * n, -1, 1);
  for (int i = 0; i < n; ++i) matrix[i * n + i] += n;
  return {{items}, {items}, {in(matrix), out<float>(n * n), shape.x}};
}

Workload product_in_dram(Shape shape) {
  const int n = shape.x;
  const auto matrix = [&] { return in(uniform<float>(n * n, -1, 1)); };
  return {{n, n}, {}, {matrix(), matrix(), out<float>(n * n), n}};
}

}  // namespace

const std::vector<Benchmark>& oscar_catalogue() {
  constexpr int square = 256 * 256, padded = 258 * 258 + 9, points = 2 * 2048;
  static const std::vector<Benchmark> benchmarks = {
      {"multiply", "oscar", floating, rounds, one_group<2 * square, square, 64, 8>},
      {"multiply_scalar", "oscar", floating, rounds, one_group<2 * square, square>},
      {"convolve", "oscar", floating, rounds, one_group<padded, square, 64, 8>},
      {"convolve_scalar", "oscar", floating, rounds, one_group<padded, square>},
      {"transform", "oscar", floating, rounds, one_group<points, points, 512>},
      {"transform_scalar", "oscar", floating, rounds, one_group<points, points>},
      {"factor", "oscar", floating, rounds, factoring<64>},
      {"factor_scalar", "oscar", floating, rounds, factoring<1>},
      {"multiply_in_dram", "oscar", floating, {{{64}, {256}, {1024}}}, product_in_dram},
  };
  return benchmarks;
}

}  // namespace smyle::bench
