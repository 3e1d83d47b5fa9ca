// Addition 1: every core adds all twelve values to one total, under a mutex.
#include <smyle/sr.h>
#include <stdio.h>

#define SHARED __attribute__((section(".bss2")))

static const int values[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

SHARED sr_mutex_t mutex;
SHARED int total;

int main(void) {
  if (sr_get_core_id() == 0) sr_mutex_init(&mutex);
  barrier();

  for (int i = 0; i < 12; i++) {
    sr_mutex_lock(&mutex);
    total += values[i];
    sr_mutex_unlock(&mutex);
  }
  barrier();

  if (sr_get_core_id() == 0) printf("total %d\n", total);
  return total != 78 * SR_NUM_OF_CORES;
}
