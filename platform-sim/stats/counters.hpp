// What the simulator counts.
#pragma once

#include <cstdint>
#include <vector>

namespace smyle::sim {

struct CoreCounters {
  // Where the cycles went. An instruction takes one, and what is left of a launch is time off.
  uint64_t instructions = 0;
  uint64_t pipeline_stalls = 0;    // Load-use, and annulled delay slots.
  uint64_t multiplier_stalls = 0;  // Waiting for a multiply or divide.
  uint64_t fetch_stalls = 0;       // L1 instruction misses.
  uint64_t data_stalls = 0;        // L1 data misses.
  uint64_t shared_stalls = 0;      // Uncached operations at an L2 slice.
  uint64_t release_stalls = 0;     // Waiting for write-backs to land.
  uint64_t waiting = 0;            // Asleep on a word or a timer.
  uint64_t waking = 0;             // Powering up.

  uint64_t data_accesses = 0;
  uint64_t multiplies = 0;
  uint64_t divides = 0;
  uint64_t fetch_misses = 0;
  uint64_t data_misses = 0;
  uint64_t write_backs = 0;
  uint64_t shared_operations = 0;
  uint64_t wakes = 0;

  uint64_t cycles_on() const {
    return instructions + pipeline_stalls + multiplier_stalls + fetch_stalls + data_stalls +
           shared_stalls + release_stalls + waiting + waking;
  }
};

// L2 slices, routers and DRAM serve every cluster, so they are never powered down.
struct UncoreCounters {
  uint64_t l2_accesses = 0;
  uint64_t l2_misses = 0;
  uint64_t flit_hops = 0;   // Mesh::link_bytes carried over one link.
  uint64_t dram_reads = 0;  // Lines.
  uint64_t dram_writes = 0;
  uint64_t dram_activations = 0;
  uint64_t cluster_cycles_on = 0;  // Summed over clusters.
  uint64_t cluster_wakes = 0;
  uint64_t host_bytes = 0;
};

// Everything that happened over some cycles: a launch, a transfer or a bare-metal program.
struct Activity {
  uint64_t cycles = 0;
  uint32_t first_core = 0;
  std::vector<CoreCounters> cores;  // From first_core to the last that woke; the rest stayed off.
  UncoreCounters uncore;
  // Flits that left each cluster's router to the east, west, south and north. Empty if none did.
  std::vector<uint64_t> link_flits;
};

}  // namespace smyle::sim
