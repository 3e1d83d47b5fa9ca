// The lower triangle of C = alpha A A' + beta C.
#include "common.h"

static void syrk(int n, double alpha, double beta, double c[n][n], double a[n][n]) {
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j <= i; ++j) c[i][j] *= beta;
    for (int k = 0; k < n; ++k) {
      for (int j = 0; j <= i; ++j) c[i][j] += alpha * a[i][k] * a[j][k];
    }
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 120);
  void* c = made_up(n * n, 1);
  syrk(n, 1.5, 1.2, c, made_up(n * n, 2));
  print_checksum("c", c, sizeof(double[n][n]));
}
