// Passes a block of numbers round the cores, from each one's LDM to the next one's, by DTU. A flag
// says that it has arrived. Run it with `smyle run --chip oscar-vector relay.c`.
#include <smyle/sr.h>
#include <smyle/units.h>
#include <stdatomic.h>
#include <stdio.h>

enum { count = 1024 };

int main(void) {
  const int core = sr_get_core_id(), next = (core + 1) % SR_NUM_OF_CORES;
  int* block = SR_LDM;
  if (core == 0) {
    for (int i = 0; i < count; ++i) block[i] = i;
  } else {
    while (*sr_flags(core) == 0) continue;
  }

  for (int i = 0; i < count; ++i) block[i] += core;
  if (next != 0) {
    sr_put(block, next, block, count * sizeof *block);
  } else {
    sr_put(block, SR_MEMORY, SR_CSM, count * sizeof *block);
  }
  atomic_thread_fence(memory_order_release);
  *sr_flags(next) = 1;
  if (core != 0) return 0;

  while (*sr_flags(0) == 0) continue;
  sr_get(block, SR_MEMORY, SR_CSM, count * sizeof *block);
  sr_await_transfers();
  printf("%d to %d\n", block[0], block[count - 1]);
}
