#include "common.h"

static unsigned a[size], grid[12][size];

CASE void chains(int n) {
  // launched: do-across in 6 chains
  for (int i = 12; i < n; ++i) a[i] = mix(mix(a[i - 6]) + mix(a[i - 12] + i));
}

// More iterations than the firmware has words of progress.
CASE void short_ordered_end(int n) {
  // launched: do-across at distance 1 and 3
  for (int i = 3; i < n; ++i) {
    const unsigned fresh = churn(i, 1 + i % 32);
    a[i] = fresh + 3 * a[i - 1] + a[i - 3];
  }
}

CASE void short_ordered_start(int n) {
  // launched: do-across at distance 1
  for (int i = 0; i < n - 1; ++i) {
    const unsigned ahead = a[i + 1];
    a[i] = ahead ^ i;
    grid[0][i] = churn(ahead, 20);
  }
}

CASE void variables_in_order(int n) {
  float sum = 0;
  unsigned previous = 1, before_that = 2, total = 0;
  // launched: do-across at distance 1, 1 reduction, 3 ordered variables
  for (int i = 0; i < n; ++i) {
    const unsigned fresh = churn(i, 20);
    total += fresh;
    sum += fresh;
    a[i] = before_that;
    before_that = previous;
    previous = fresh;
  }
  printf("%a %x %x %x\n", sum, previous, before_that, total);
}

CASE void wavefront(int n, unsigned cells[][n]) {
  // launched: do-across at distance 1 and 2, pipelined through line
  for (int i = 2; i < 12; ++i) {
    for (int j = 1; j < n - 3; ++j) {
      cells[i][j] = mix(cells[i - 1][j + 3] + cells[i][j - 1]) + cells[i - 2][j];
    }
  }
}

CASE void in_rows_of_constant_length(unsigned* cells, int rows, int n) {
  // launched: pipelined through line
  for (int i = 1; i < rows; ++i) {
    for (int j = 1; j < n - 1; ++j)
      cells[i * size + j] = mix(cells[(i - 1) * size + j + 1] + cells[i * size + j - 1]);
  }
}

// Each row needs all the earlier ones, though some between are shorter.
CASE void ragged_rows(int n) {
  // launched: do-across at distance 1, pipelined through line
  for (int i = 0; i < 12; ++i) {
    for (int j = 0; j < n; ++j) {
      if (i % 3 == 1 && j == 9) break;
      a[j] = mix(a[j] + i);
    }
  }
}

int main(void) {
  const int n = opaque(size);
  chains(n);
  show(a, size);
  short_ordered_end(n);
  show(a, size);
  short_ordered_start(n);
  variables_in_order(n);
  show(a, size);
  ragged_rows(n);
  show(a, size);
  wavefront(n, grid);
  in_rows_of_constant_length((unsigned*)grid, opaque(12), n);
  show(grid, 12 * size);
}
