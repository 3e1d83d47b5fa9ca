// Four filters, each of which needs its own last output. No loop is parallel, but the calls are.
#include "common.h"

static double energy_after(int n, double damping, unsigned seed) {
  double level = 0;
  double energy = 0;
  for (int i = 0; i < n; ++i) {
    seed = seed * 1664525 + 1013904223;
    level = damping * level + (seed >> 16);
    energy = damping * energy + level * level;
  }
  return energy;
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 20000);
  const double slow = energy_after(n, 0.99, 1);
  printf("slow %a\n", slow);
  const double middling = energy_after(n, 0.9, 2);
  const double fast = energy_after(n, 0.5, 3);
  printf("others %a\n", middling + fast + energy_after(n, 0.1, 4));
}
