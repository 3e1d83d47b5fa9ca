// Gaussian elimination in place, on a matrix that needs no pivoting.
#include "common.h"

static void factorise(int n, double a[n][n]) {
  for (int k = 0; k < n; ++k) {
    for (int i = k + 1; i < n; ++i) {
      a[i][k] /= a[k][k];
      for (int j = k + 1; j < n; ++j) a[i][j] -= a[i][k] * a[k][j];
    }
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 160);
  double (*a)[n] = made_up(n * n, 1);
  for (int i = 0; i < n; ++i) a[i][i] += n;
  factorise(n, a);
  print_checksum("lu", a, sizeof(double[n][n]));
}
