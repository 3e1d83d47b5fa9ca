// Faults in bare-metal C, for 4 cores. A comment at the end of a line names the one expected there.
#include <smyle/sr.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define SHARED __attribute__((section(".bss2")))

SHARED int* block;
SHARED int flags[4], total, table[4];
SHARED atomic_int ready;
SHARED sr_mutex_t mutexes[2];
static int core, own[4];

static void adds_without_a_mutex(void) {
  total += core;  // race
}

static void adds_under_different_mutexes(void) {
  sr_mutex_lock(&mutexes[core % 2]);
  block[0] += core;  // race
  sr_mutex_unlock(&mutexes[core % 2]);
}

static void flag_without_a_release(void) {
  if (core == 0) {
    block[1] = 1;  // sharing
    flags[0] = 1;
  } else if (core == 1) {
    while (flags[0] == 0) continue;
    atomic_thread_fence(memory_order_acquire);
    own[0] = block[1];  // sharing
  }
}

static void flag_without_an_acquire(void) {
  if (core == 0) {
    block[2] = 1;  // sharing
    atomic_store(&ready, 1);
  } else if (core == 1) {
    while (atomic_load_explicit(&ready, memory_order_relaxed) == 0) continue;
    own[0] = block[2];  // sharing
  }
}

static void copies_what_another_writes(void) {
  if (core == 0) block[3] = 1;                    // race
  if (core == 1) memcpy(own, block, sizeof own);  // race
}

static int last(const int* values, int count) {
  return values[count];  // bounds
}

static void overruns(void) {
  int pair[2] = {1, 2};
  int (*volatile far)(const int*, int) = last;
  own[0] = far(pair, 2);
  own[1] = pair[core];       // bounds
  own[2] = own[core + 1];    // bounds
  own[3] = table[core + 1];  // bounds
  unsigned char* text = malloc(5);
  text[5] = 0;  // bounds
  free(text);
  own[0] = text[0];  // bounds
}

int main(void) {
  void (*const steps[])(void) = {adds_without_a_mutex,       adds_under_different_mutexes,
                                 flag_without_a_release,     flag_without_an_acquire,
                                 copies_what_another_writes, overruns};
  core = sr_get_core_id();
  if (core == 0) block = calloc(4, sizeof(int));
  for (size_t step = 0; step < sizeof steps / sizeof *steps; step++) {
    barrier();
    if (steps[step] != overruns || core == 3) steps[step]();
  }
  return 0;
}
