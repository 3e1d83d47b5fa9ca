#include "common.h"

static unsigned data[size], counts[16];
static int global_sum;

CASE void of_every_kind(int n) {
  long long sum = 7;
  unsigned product = 3, bits = 0, all = ~0U, parity = 5, highest = 0;
  int lowest = 9, found = 0, missing = 4;
  // launched: parallel, 9 reductions
  for (int i = 0; i < n; ++i) {
    const unsigned x = data[i];
    sum -= x;
    product *= x | 1;
    bits |= 1U << x % 29;
    all &= x | 0xff0;
    parity ^= x;
    if (x > highest) highest = x;
    lowest = (int)x < lowest ? (int)x : lowest;
    if (i == 77) found = 1;
    if (x == 77) missing = 0;
  }
  printf("%lld %x %x %x %x %x %d %d %d\n", sum, product, bits, all, parity, highest, lowest, found,
         missing);
}

CASE void nested(int n) {
  // launched: parallel, 1 reduction
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < i; ++j) {
      if (data[j] > data[i]) global_sum += j / (i - j);
    }
  }
  printf("%d\n", global_sum);
}

CASE void histogram(int n) {
  // launched: 1 atomic update
  for (int i = 0; i < n; ++i) counts[mix(data[i]) % 16] -= i;
  show(counts, 16);
}

CASE void first_of_equal_zeros(int n) {
  float most = -1;
  // launched: parallel, 1 reduction
  for (int i = 0; i < n; ++i) {
    const float x = i % 7 == 3 ? __builtin_nanf("")
                               : (float)(150 - i) * (i < 150 ? -1.0F : 0.0F) *
                                     (i > 150 ? -1.0F : 1.0F) * (i == 150 ? -1.0F : 1.0F);
    if (x > most) most = x;
  }
  printf("%f\n", most);
}

CASE void only_like_reductions(int n) {
  unsigned sum = 0;
  // not launched: uses a variable that an earlier iteration set
  for (int i = 0; i < n; ++i) data[i] = sum += data[i] / 3;
  // not launched: uses a variable that an earlier iteration set
  for (int i = 0; i < n; ++i) sum = (sum + data[i] / 5) ^ i;
  // not launched: uses a variable that an earlier iteration set
  for (int i = 0; i < n; ++i) sum = data[i] / (i + 1) - sum;
  float inexact = sum;
  // not launched: floating-point sum or product at line [0-9]+ keeps its order
  for (int i = 0; i < n; ++i) inexact += data[i];
  printf("%a\n", inexact);
}

int main(void) {
  for (int i = 0; i < size; ++i) data[i] = mix(i);
  of_every_kind(opaque(size));
  nested(opaque(40));
  histogram(opaque(size));
  first_of_equal_zeros(opaque(size));
  only_like_reductions(opaque(size));
}
