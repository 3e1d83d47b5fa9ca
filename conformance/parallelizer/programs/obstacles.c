#include "common.h"

static unsigned a[size], b[size], grid[20][20];

CASE void bump(unsigned* cell) { *cell = mix(*cell); }

CASE void dependences(int n) {
  // not launched: line [0-9]+ reads what line [0-9]+ wrote to `a` in an earlier iteration
  for (int i = 1; i < n; ++i) a[i] = mix(a[i / 2] + a[i - 1]);
}

CASE void overwriting(int n) {
  // not launched: overwrites what line [0-9]+ read from `a`
  for (int i = 0; i < n; ++i) a[i] = mix(a[(i + n) / 2]) + i;
}

CASE void scattered(int n) {
  // not launched: writes `b`, and an address in it is not affine
  for (int i = 0; i < n; ++i) b[a[i] % 8] = mix(i);
}

CASE void wrapping(int n) {
  // not launched: sequential
  for (int i = 0; i < n; ++i) b[(unsigned char)i] = mix(i);
}

CASE void through_a_call(int n) {
  // not launched: a call at line [0-9]+ uses `b`
  for (int i = 0; i < n; ++i) bump(b + i / 2);
}

CASE void through_row_pointers(unsigned** rows, int n) {
  // not launched: not affine
  for (int i = 0; i < n; ++i) *rows[i] = mix(*rows[i] + i);
}

// Neither row is scratch: one is written only sometimes, and the last iteration leaves the other.
CASE void nearly_scratch(int n) {
  // not launched: in an earlier iteration
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      if (a[i + j] & 64) b[j] = mix(i + j);
    }
    for (int j = 0; j < n; ++j) grid[i][j] = mix(b[j]);
  }
  // not launched: in an earlier iteration
  for (int i = 0; i < n; ++i) {
    for (int j = i; j < n; ++j) b[j] = mix(i * j + grid[i][j]);
  }
}

CASE void effects(int n, unsigned (*function)(unsigned)) {
  volatile unsigned watched = 0;
  // not launched: prints
  for (int i = 0; i < n; i += 100) printf("%x\n", mix(b[i]));
  // not launched: uses a volatile or atomic object
  for (int i = 0; i < n; ++i) watched += mix(i);
  // not launched: calls through a pointer
  for (int i = 0; i < n; ++i) b[i] += function(i);
  // not launched: calls malloc
  for (int i = 0; i < n; i += 100) free(malloc(i + 1));
  b[0] += watched;
}

CASE int control(int n) {
  int i = 0;
  // not launched: it can end early
  for (; i < n; ++i) {
    if (mix(a[i]) % 128 == 0) break;
    b[i] = mix(i);
  }
  // not launched: cannot be counted
  while (mix(a[i % size] + i) % 64 != 0) ++i;
  // not launched: cycles do not pay for a launch
  for (int j = 0; j < 30; ++j) b[j] += i;
  return i;
}

int main(void) {
  const int n = opaque(size);
  dependences(n);
  overwriting(n);
  scattered(n);
  show(b, size);
  wrapping(n);
  through_a_call(n);
  unsigned* rows[size];
  for (int i = 0; i < size; ++i) rows[i] = b + opaque(i % 3);
  through_row_pointers(rows, n);
  show(b, size);
  nearly_scratch(opaque(20));
  show(grid, 400);
  effects(n, opaque(1) ? mix : NULL);
  printf("%d\n", control(n));
  show(a, size);
  show(b, size);
}
