// C = alpha A B + beta C.
#include "common.h"

static void gemm(int n, double alpha, double beta, double c[n][n], double a[n][n], double b[n][n]) {
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) c[i][j] *= beta;
    for (int k = 0; k < n; ++k) {
      for (int j = 0; j < n; ++j) c[i][j] += alpha * a[i][k] * b[k][j];
    }
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 100);
  void* c = made_up(n * n, 1);
  gemm(n, 1.5, 1.2, c, made_up(n * n, 2), made_up(n * n, 3));
  print_checksum("c", c, sizeof(double[n][n]));
}
