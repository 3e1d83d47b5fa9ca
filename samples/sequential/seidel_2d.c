// A nine-point stencil in place. Each row can follow two columns behind the one above.
#include "common.h"

static void relax(int steps, int n, double a[n][n]) {
  for (int step = 0; step < steps; ++step) {
    for (int i = 1; i < n - 1; ++i) {
      for (int j = 1; j < n - 1; ++j) {
        a[i][j] = (a[i - 1][j - 1] + a[i - 1][j] + a[i - 1][j + 1] + a[i][j - 1] + a[i][j] +
                   a[i][j + 1] + a[i + 1][j - 1] + a[i + 1][j] + a[i + 1][j + 1]) /
                  9;
      }
    }
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 200);
  void* a = made_up(n * n, 1);
  relax(5, n, a);
  print_checksum("a", a, sizeof(double[n][n]));
}
