// A five-point stencil, back and forth between two grids.
#include "common.h"

static void smooth(int n, double to[n][n], double from[n][n]) {
  for (int i = 1; i < n - 1; ++i) {
    for (int j = 1; j < n - 1; ++j) {
      to[i][j] =
          0.2 * (from[i][j] + from[i][j - 1] + from[i][j + 1] + from[i - 1][j] + from[i + 1][j]);
    }
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 120);
  void* a = made_up(n * n, 1);
  void* b = made_up(n * n, 2);
  for (int step = 0; step < 10; ++step) {
    smooth(n, b, a);
    smooth(n, a, b);
  }
  print_checksum("a", a, sizeof(double[n][n]));
}
