// A = Q R, by the modified Gram-Schmidt process.
#include <math.h>

#include "common.h"

static void factorise(int n, double a[n][n], double q[n][n], double r[n][n]) {
  for (int k = 0; k < n; ++k) {
    double squares = 0;
    for (int i = 0; i < n; ++i) squares += a[i][k] * a[i][k];
    r[k][k] = sqrt(squares);
    for (int i = 0; i < n; ++i) q[i][k] = a[i][k] / r[k][k];
    for (int j = k + 1; j < n; ++j) {
      r[k][j] = 0;
      for (int i = 0; i < n; ++i) r[k][j] += q[i][k] * a[i][j];
      for (int i = 0; i < n; ++i) a[i][j] -= q[i][k] * r[k][j];
    }
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 120);
  double (*a)[n] = made_up(n * n, 1);
  for (int i = 0; i < n; ++i) a[i][i] += 1;
  void* q = malloc(sizeof(double[n][n]));
  factorise(n, a, q, malloc(sizeof(double[n][n])));
  print_checksum("q", q, sizeof(double[n][n]));
}
