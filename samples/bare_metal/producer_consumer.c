// Even cores put numbers in a queue, and odd cores take them out. Run it on an even number of
// cores.
//
// As in the paper, a core waits in a plain loop on a shared count. The paper's cores then take the
// lock and go ahead, but another may have got there first: so these look again under the lock.
#include <smyle/sr.h>
#include <stdio.h>

#define SHARED __attribute__((section(".bss2")))

enum { capacity = 8, items_each = 10, end_of_data = -1 };

SHARED sr_mutex_t mutex;
SHARED int queue[capacity];
SHARED int oldest, remain, total;

static void lock_once_count_is_not(int count) {
  for (;;) {
    while (remain == count) {
    }
    sr_mutex_lock(&mutex);
    if (remain != count) return;
    sr_mutex_unlock(&mutex);
  }
}

static void put(int item) {
  lock_once_count_is_not(capacity);
  queue[(oldest + remain) % capacity] = item;
  remain++;
  sr_mutex_unlock(&mutex);
}

static int take(void) {
  lock_once_count_is_not(0);
  const int item = queue[oldest];
  oldest = (oldest + 1) % capacity;
  remain--;
  if (item != end_of_data) total += item;
  sr_mutex_unlock(&mutex);
  return item;
}

int main(void) {
  if (sr_get_core_id() % 2 == 0) {
    for (int item = 1; item <= items_each; item++) put(item);
    put(end_of_data);
  } else {
    while (take() != end_of_data) {
    }
  }
  barrier();

  if (sr_get_core_id() == 0) printf("total %d\n", total);
  return total != SR_NUM_OF_CORES / 2 * items_each * (items_each + 1) / 2;
}
