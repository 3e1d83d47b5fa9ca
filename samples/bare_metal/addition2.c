// Addition 2: the cores share twelve values out, and add their parts to one total.
#include <smyle/sr.h>
#include <stdio.h>

#define SHARED __attribute__((section(".bss2")))

static const int values[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

SHARED sr_mutex_t mutex;  // Zero is unlocked, so it needs no sr_mutex_init.
SHARED int total;

int main(void) {
  const sr_core_id_t core = sr_get_core_id();
  int part = 0;
  for (int i = 12 * core / SR_NUM_OF_CORES; i < 12 * (core + 1) / SR_NUM_OF_CORES; i++) {
    part += values[i];
  }
  sr_mutex_lock(&mutex);
  total += part;
  sr_mutex_unlock(&mutex);
  barrier();

  if (core == 0) printf("total %d\n", total);
  return total != 78;
}
