// Multiplies each row of a cube by a matrix, in place, through one scratch row.
#include "common.h"

static void transform(int n, double a[n][n][n], double matrix[n][n], double sum[n]) {
  for (int r = 0; r < n; ++r) {
    for (int q = 0; q < n; ++q) {
      for (int p = 0; p < n; ++p) {
        sum[p] = 0;
        for (int s = 0; s < n; ++s) sum[p] += a[r][q][s] * matrix[s][p];
      }
      for (int p = 0; p < n; ++p) a[r][q][p] = sum[p];
    }
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 30);
  void* a = made_up(n * n * n, 1);
  double* sum = malloc(sizeof(double[n]));
  transform(n, a, made_up(n * n, 2), sum);
  print_checksum("a", a, sizeof(double[n][n][n]));
  print_checksum("sum", sum, sizeof(double[n]));
}
