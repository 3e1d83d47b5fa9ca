// y = A'(A x). Every row adds to all of y, and must do so in its turn.
#include "common.h"

static void atax(int n, double a[n][n], const double x[n], double y[n]) {
  for (int j = 0; j < n; ++j) y[j] = 0;
  for (int i = 0; i < n; ++i) {
    double dot = 0;
    for (int j = 0; j < n; ++j) dot += a[i][j] * x[j];
    for (int j = 0; j < n; ++j) y[j] += a[i][j] * dot;
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 400);
  double* y = malloc(sizeof(double[n]));
  atax(n, made_up(n * n, 1), made_up(n, 2), y);
  print_checksum("y", y, sizeof(double[n]));
}
