// The covariances of a table's columns, of which half are computed and half mirrored.
#include "common.h"

static void covariance(int rows, int n, double data[rows][n], double mean[n], double result[n][n]) {
  for (int j = 0; j < n; ++j) {
    mean[j] = 0;
    for (int i = 0; i < rows; ++i) mean[j] += data[i][j];
    mean[j] /= rows;
  }
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < n; ++j) data[i][j] -= mean[j];
  }
  for (int i = 0; i < n; ++i) {
    for (int j = i; j < n; ++j) {
      result[i][j] = 0;
      for (int k = 0; k < rows; ++k) result[i][j] += data[k][i] * data[k][j];
      result[i][j] /= rows - 1;
      result[j][i] = result[i][j];
    }
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 120);
  const int rows = n + 20;
  double mean[n];
  void* result = malloc(sizeof(double[n][n]));
  covariance(rows, n, made_up(rows * n, 1), mean, result);
  print_checksum("covariance", result, sizeof(double[n][n]));
}
