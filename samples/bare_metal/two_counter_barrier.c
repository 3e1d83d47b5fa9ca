// The paper's barrier, of two counters and a mutex, timed beside the firmware's.
#include <smyle/sr.h>
#include <stdio.h>

#define SHARED __attribute__((section(".bss2")))

SHARED sr_mutex_t mutex;
SHARED int arrived, escaped;

static int two_counter_barrier(void) {
  while (escaped != 0) {  // The last round is still leaving.
  }
  sr_mutex_lock(&mutex);
  arrived++;
  sr_mutex_unlock(&mutex);
  while (arrived < SR_NUM_OF_CORES) {
  }
  sr_mutex_lock(&mutex);
  if (++escaped == SR_NUM_OF_CORES) {
    arrived = 0;  // First, since the next round starts as soon as `escaped` is zero.
    escaped = 0;
  }
  sr_mutex_unlock(&mutex);
  return 0;
}

static void time_barrier(const char* name, int (*meet)(void)) {
  enum { rounds = 10 };
  meet();  // Every core is awake and has the code.
  const unsigned long long start = sr_get_cycles();
  for (int round = 0; round < rounds; round++) meet();
  const unsigned long long cycles = (sr_get_cycles() - start) / rounds;
  if (sr_get_core_id() == 0) printf("%s: %llu cycles\n", name, cycles);
}

int main(void) {
  time_barrier("two counters", two_counter_barrier);
  time_barrier("firmware", barrier);
  return 0;
}
