#pragma once

#include "scheduler/cost.hpp"
#include "scheduler/plan.hpp"

namespace smyle::scheduler {

// What the trainer knows of its device before it measures anything. Times are in cycles, and
// energies in femtojoules of the objective's component.
struct DeviceFacts {
  uint32_t cores_per_cluster = 1;
  uint32_t core_wake = 0;
  uint32_t cluster_wake = 0;
  uint32_t l2_trip = 0;     // With no other traffic.
  uint32_t dram_trip = 0;   // What a miss in the L2 adds to that.
  uint32_t planning = 0;    // About what it costs the master to choose a plan.
  uint64_t core_power = 0;  // What a core adds for each cycle that it is on.
  uint64_t idle_power = 0;  // What the chip takes for each cycle, whatever is on.
  uint64_t wake_energy = 0;
  uint64_t activation_energy = 0;  // Of opening a DRAM row.
  bool is_noisy = false;           // The same work under the same plan may take another time.
};

enum class Method : uint32_t {
  predict,  // Tries the plans for which the counters promise a gain.
  ladder,   // Tries every halving of the core count, as the papers do.
};

struct Setup {
  Method method = Method::predict;
  Objective objective;
  Workload workload;
  DeviceFacts device;
};

}  // namespace smyle::scheduler
