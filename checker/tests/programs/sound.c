// Ways of sharing that are right on the chip, for 4 cores.
#include <assert.h>
#include <smyle/sr.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define SHARED __attribute__((section(".bss2")))

SHARED int* block;
SHARED int flags[2], message, turn;
SHARED atomic_int ready, count;
SHARED sr_mutex_t mutex;
SHARED sr_cond_t changed;
static int core;

static void uncached_message(void) {
  if (core == 0) {
    message = 7;
    flags[0] = 1;
  }
  while (flags[0] == 0) continue;
  block[core] = message;
}

static void release_and_acquire(void) {
  if (core == 0) {
    block[4] = 8;
    atomic_store_explicit(&ready, 1, memory_order_release);
  }
  while (atomic_load_explicit(&ready, memory_order_acquire) == 0) continue;
  assert(block[4] == 8);
  atomic_fetch_add_explicit(&count, 1, memory_order_relaxed);
}

static void fences_around_a_flag(void) {
  if (core == 0) {
    block[5] = 9;
    atomic_thread_fence(memory_order_release);
    flags[1] = 1;
  }
  while (flags[1] == 0) continue;
  atomic_thread_fence(memory_order_acquire);
  assert(block[5] == 9);
}

static void turns_by_condition(void) {
  sr_mutex_lock(&mutex);
  while (turn != 3 - core) sr_cond_wait(&changed, &mutex);
  block[6] += ++turn;
  sr_cond_broadcast(&changed);
  sr_mutex_unlock(&mutex);
}

static void blocks_change_hands(void) {
  for (int round = 0; round < 8; round++) {
    char* text = realloc(strdup("abc"), 8 + 40 * (round % 2));
    text[7] = text[0];
    free(text);
  }
}

int main(int argc, char** argv) {
  core = sr_get_core_id();
  if (core == 0) block = calloc(8, sizeof(int));
  barrier();
  uncached_message();
  release_and_acquire();
  fences_around_a_flag();
  turns_by_condition();
  blocks_change_hands();
  barrier();
  return block[3 - core] != 7 || block[6] != 10 || count != 4 || argv[argc - 1][0] == 0;
}
