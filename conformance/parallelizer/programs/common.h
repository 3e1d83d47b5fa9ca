#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CASE __attribute__((noinline, unused)) static

enum { size = 400 };

// Hides a value from the compiler.
CASE int opaque(int value) {
  volatile int copy = value;
  return copy;
}

static inline unsigned mix(unsigned x) { return x * 2654435761U + x / (x % 13 + 3) + 1; }

// Long, and of one piece.
CASE unsigned churn(unsigned x, int rounds) {
  for (int round = 0; round < rounds; ++round) x = mix(x);
  return x;
}

CASE void show(const void* words, int count) {
  unsigned sum = 0;
  for (int i = 0; i < count; ++i) sum = (sum << 5 | sum >> 27) + ((const unsigned*)words)[i];
  printf("%x\n", sum);
}
