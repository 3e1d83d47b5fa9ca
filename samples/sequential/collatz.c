// The lengths of Collatz sequences: a sum, a maximum and a histogram of integers.
#include "common.h"

static int steps_from(unsigned long long value) {
  int steps = 0;
  for (; value != 1; ++steps) value = value % 2 == 0 ? value / 2 : 3 * value + 1;
  return steps;
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 30000);
  long long total = 0;
  int longest = 0;
  int counts[32] = {0};
  for (int start = 1; start <= n; ++start) {
    const int steps = steps_from(start);
    total += steps;
    if (steps > longest) longest = steps;
    ++counts[steps / 16 % 32];
  }
  printf("total %lld, longest %d\n", total, longest);
  print_checksum("counts", counts, sizeof counts);
}
