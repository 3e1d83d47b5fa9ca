// Task parallel: each core picks its own work by its id.
#include <smyle/sr.h>
#include <stdio.h>

int main(void) {
  static const char* const tasks[] = {"reads", "filters", "encodes", "writes"};
  const sr_core_id_t core = sr_get_core_id();
  printf("core%d %s\n", core, tasks[core % 4]);
  return 0;
}
