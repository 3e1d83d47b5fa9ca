// Multiplies two matrices. Each work-group copies tiles of both into local memory, so that a value
// read once from global memory serves a whole row or column of work-items.
#include <cmath>

#include "samples/session.hpp"

using namespace smyle::samples;

constexpr auto source = R"(
#define TILE 8

kernel void matrix_multiply(global const float* a, global const float* b, global float* product,
                            int n) {
  local float a_tile[TILE][TILE], b_tile[TILE][TILE];
  const int x = get_local_id(0), y = get_local_id(1);
  const int column = get_global_id(0), row = get_global_id(1);

  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);  // The tiles are complete.
    for (int k = 0; k < TILE; ++k) sum += a_tile[y][k] * b_tile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);  // Nobody needs them any more.
  }
  product[row * n + column] = sum;
})";

int main() {
  constexpr int n = 88;
  constexpr int tile = 8;
  std::vector<float> a(n * n), b(n * n);
  for (int i = 0; i < n * n; ++i) {
    a[i] = std::sin(i);
    b[i] = std::cos(3 * i);
  }

  const Session session;
  const Kernel kernel = session.build_kernel(source, "matrix_multiply");
  const Buffer a_buffer = session.upload(a);
  const Buffer b_buffer = session.upload(b);
  const Buffer product_buffer = session.allocate(sizeof(float) * n * n);
  set_arguments(kernel, a_buffer, b_buffer, product_buffer, n);
  session.enqueue(kernel, {n, n}, {tile, tile});
  const auto product = session.download<float>(product_buffer, n * n);

  size_t wrong = 0;
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      double expected = 0;
      for (int k = 0; k < n; ++k) expected += a[row * n + k] * b[k * n + column];
      wrong += !(std::abs(product[row * n + column] - expected) < 1e-4);  // A NaN is wrong too.
    }
  }
  return report("matrix_multiply", wrong, product.size());
}
