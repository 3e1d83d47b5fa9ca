#pragma once

#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 0x7fff

// Ends the calling core. The program ends with its last core, and fails if any did.
__attribute__((noreturn)) void exit(int status);
// Stops every core.
__attribute__((noreturn, always_inline, nodebug)) static inline void abort(void) {
  __builtin_trap();
}

// All cores share one heap.
void* malloc(size_t size);
void* calloc(size_t count, size_t size);
void* realloc(void* block, size_t size);
void free(void* block);

int atoi(const char* text);

static inline int abs(int value) { return __builtin_abs(value); }
static inline long labs(long value) { return __builtin_labs(value); }
static inline long long llabs(long long value) { return __builtin_llabs(value); }

// Each core has its own sequence.
__attribute__((weak)) unsigned __smyle_seed = 1;
int rand_r(unsigned* seed);
static inline int rand(void) { return rand_r(&__smyle_seed); }
static inline void srand(unsigned seed) { __smyle_seed = seed; }
