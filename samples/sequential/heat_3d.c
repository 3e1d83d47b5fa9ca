// Heat flowing through a cube, in two grids that change places.
#include "common.h"

static void conduct(int n, double to[n][n][n], double from[n][n][n]) {
  for (int i = 1; i < n - 1; ++i) {
    for (int j = 1; j < n - 1; ++j) {
      for (int k = 1; k < n - 1; ++k) {
        const double around = from[i - 1][j][k] + from[i + 1][j][k] + from[i][j - 1][k] +
                              from[i][j + 1][k] + from[i][j][k - 1] + from[i][j][k + 1];
        to[i][j][k] = from[i][j][k] + 0.125 * (around - 6 * from[i][j][k]);
      }
    }
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 30);
  void* now = made_up(n * n * n, 1);
  void* next = made_up(n * n * n, 1);
  for (int step = 0; step < 10; ++step) {
    conduct(n, next, now);
    void* spare = now;
    now = next;
    next = spare;
  }
  print_checksum("heat", now, sizeof(double[n][n][n]));
}
