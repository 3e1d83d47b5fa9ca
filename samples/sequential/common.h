// What the samples share: a size from the command line, made-up data, and a checksum.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline int size_from(int argc, char** argv, int usual) {
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the chip has no strtol.
  return argc > 1 ? atoi(argv[1]) : usual;
}

// Numbers from 0 to 1.
static inline void* made_up(int count, unsigned seed) {
  double* values = malloc(count * sizeof(double));
  for (int i = 0; i < count; ++i) values[i] = (int)((i + seed) * 2654435761U >> 20) * (1.0 / 4096);
  return values;
}

// Of every bit, so that no sum can have changed its order.
static inline void print_checksum(const char* name, const void* values, size_t bytes) {
  unsigned sum = 0;
  for (size_t i = 0; i < bytes / sizeof sum; ++i) {
    unsigned word = 0;
    memcpy(&word, (const char*)values + i * sizeof word, sizeof word);
    sum += word * (2 * i + 1);
  }
  printf("%s %08x\n", name, sum);
}
