#include "common.h"

static unsigned a[2 * size], b[size], grid[24][24];
static int global_count, global_counter;

CASE void apart(unsigned* to, const unsigned* from, int n) {
  // launched: parallel, if its arrays do not overlap
  for (int i = 0; i < n; ++i) to[i] = mix(from[i] + i);
}

CASE void overlapping(unsigned* to, const unsigned* from, int n) {
  // not launched: parallel, if its arrays do not overlap
  for (int i = 0; i < n; ++i) to[i] = mix(from[i] + i);
}

CASE void too_short_at_run_time(int n) {
  // not launched: parallel
  for (int i = 0; i < n; ++i) b[i] = mix(b[i]);
}

CASE void rows(unsigned* cells, int n, int width) {
  // launched: parallel, if its bounds pass a check
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) cells[i * width + n - 1 - j] += mix(cells[i * width + j] + i);
  }
}

CASE void rows_that_run_into_each_other(unsigned* cells, int n, int width) {
  // not launched: parallel, if its bounds pass a check
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) cells[i * width + j] = mix(cells[i * width + j] + i);
  }
}

CASE void shifted(int n, int to) {
  // launched: parallel, if its bounds pass a check
  for (int i = 0; i < n; ++i) a[i + to] = mix(a[i]);
}

CASE void triangle(int n) {
  // launched: parallel
  for (int i = n - 1; i >= 0; --i) {
    for (int j = 0; j < i; ++j) grid[i][j] = mix(grid[j][i] + i);
  }
}

CASE void mirrored(int n) {
  // launched: parallel
  for (int i = 0; i < n; ++i) {
    for (int j = i + 1; j < n; ++j) grid[j][i] = grid[i][j] = mix(grid[i][j] + grid[i][i]);
  }
}

CASE void two_buffers(unsigned (*buffers)[size], int n) {
  for (int step = 0; step < 3; ++step) {
    // launched: parallel, if its bounds pass a check
    for (int i = 1; i < n; ++i) buffers[step % 2][i] = mix(buffers[(step + 1) % 2][i - 1]);
  }
}

CASE unsigned pointers_and_last_values(unsigned* cell, const unsigned* end) {
  unsigned last = 0;
  long long count = 5;
  // launched: parallel
  for (; cell != end; cell += 2, count += 3) *cell = last = mix(*cell + count);
  return last + count;
}

CASE void bytes_of_one_line(int n) {
  unsigned words[size / 4];
  // launched: parallel
  for (int i = 0; i < n; ++i) ((unsigned char*)words)[i] = mix(i);
  show(words, n / 4);
}

CASE void own_arrays(int n) {
  // launched: 2 private arrays
  for (int i = 0; i < 40; ++i) {
    unsigned fixed[8];
    unsigned varying[n];
    for (int j = 0; j < 8; ++j) fixed[j] = mix(i + j);
    for (int j = 0; j < n; ++j) varying[j] = fixed[mix(j) % 8];
    b[i] = varying[i % n];
  }
}

CASE void scratch(unsigned* row, int n) {
  // launched: 1 private array
  for (int i = 0; i < n; ++i) {
    memcpy(row, grid[i], n * sizeof *row);
    for (int j = 1; j < n; ++j) row[j] += mix(row[j - 1]);
    for (int j = 0; j < n; ++j) grid[i][j] = row[n - 1 - j];
  }
}

CASE void gathered(unsigned* to, const unsigned* from, const unsigned* index) {
  // launched: parallel
  for (global_counter = 0; global_counter < global_count; ++global_counter) {
    to[global_counter] = churn(from[index[global_counter] % size], 2);
  }
}

CASE void few_long_rows(int n) {
  // not launched: parallel
  for (int i = 0; i < 2; ++i) {
    // launched: parallel
    for (int j = 0; j < n; ++j) a[2 * j + i] = mix(mix(mix(mix(mix(mix(mix(mix(j + i))))))));
  }
}

int main(void) {
  const int n = opaque(size);
  apart(a + size, a, n);
  apart(a, a + size, n);
  overlapping(a + 1, a, n);
  overlapping(a + size - 1, a, n);
  too_short_at_run_time(opaque(5));
  show(a, 2 * size);
  rows(a, opaque(20), opaque(20));
  rows_that_run_into_each_other(a, opaque(20), opaque(19));
  shifted(n, opaque(size));
  shifted(n, opaque(3));
  printf("%x\n", pointers_and_last_values(a + opaque(0), a + 2 * n));
  show(a, 2 * size);
  triangle(opaque(24));
  mirrored(opaque(24));
  two_buffers((void*)a, n);
  scratch(a + opaque(3), opaque(24));
  show(grid, 24 * 24);
  bytes_of_one_line(n);
  own_arrays(opaque(7));
  global_count = n;
  unsigned* heap = malloc(sizeof b);
  gathered(heap, b, a);
  show(heap, global_counter);
  free(heap);
  few_long_rows(n);
  show(a, 2 * size);
}
