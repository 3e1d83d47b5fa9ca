#include "common.h"

static unsigned a[size], b[size], c[size];

CASE void fill(unsigned* cells, unsigned seed) {
  for (int i = 0; i < size; ++i) cells[i] = seed = mix(seed + cells[i]);
}

CASE unsigned without_branches(int n) {
  unsigned first = 1;
  // launched: scheduled statically
  for (int i = 0; i < n; ++i) a[i] = first = mix(first);
  printf("%x\n", first);
  fill(b, 2);
  const unsigned third = churn(3, n);
  fill(c, a[7] + b[9]);
  fill(a, third);
  printf("%x\n", third);
  return first + c[5];
}

CASE unsigned with_branches(int n, unsigned seed) {
  // launched: scheduled dynamically
  unsigned result = churn(seed, n);
  if (result & 256) {
    fill(a, 1);
    if (seed & 1) result = churn(a[3], n);
  } else {
    fill(b, result);
    result = 9;
  }
  fill(c, seed);
  fill(a, 5);
  return result + churn(b[1], n);
}

CASE void in_a_sequential_loop(int n) {
  unsigned left = 1, right = 2;
  for (int step = 0; step < 3; ++step) {
    // launched: scheduled statically on 2 cores
    const unsigned next = churn(right, n);
    right = churn(left + step, n);
    left = next;
  }
  printf("%x %x\n", left, right);
}

CASE unsigned halves(unsigned seed, int depth) {
  if (depth == 0) return churn(seed, 50);
  // launched: scheduled statically on 2 cores
  return halves(seed, depth - 1) - 3 * halves(seed + depth, depth - 1);
}

int main(void) {
  printf("%x\n", without_branches(opaque(size)));
  for (int seed = 0; seed < 8; ++seed) printf("%x\n", with_branches(opaque(size), seed));
  in_a_sequential_loop(opaque(size));
  printf("%x\n", halves(1, opaque(4)));
  show(a, size);
  show(b, size);
  show(c, size);
}
