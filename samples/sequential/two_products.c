// D = (A B) C, through plain pointers.
#include "common.h"

static void multiply(int n, double* product, const double* left, const double* right) {
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      double sum = 0;
      for (int k = 0; k < n; ++k) sum += left[i * n + k] * right[k * n + j];
      product[i * n + j] = sum;
    }
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 90);
  double* first = malloc(sizeof(double[n][n]));
  double* second = made_up(n * n, 1);
  multiply(n, first, second, made_up(n * n, 2));
  multiply(n, second, first, made_up(n * n, 3));
  print_checksum("d", second, sizeof(double[n][n]));
}
