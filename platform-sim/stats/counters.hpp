// What the simulator counts.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <tuple>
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
  uint64_t fpu_stalls = 0;         // The cycles of an FPU operation beyond its first.
  uint64_t vector_stalls = 0;      // Waiting for the vector unit's queue, results or stores.
  uint64_t transfer_stalls = 0;    // Waiting for the DTU.

  uint64_t data_accesses = 0;
  uint64_t multiplies = 0;
  uint64_t divides = 0;
  uint64_t fetch_misses = 0;
  uint64_t data_misses = 0;
  uint64_t write_backs = 0;
  uint64_t shared_operations = 0;
  uint64_t wakes = 0;
  uint64_t float_operations = 0;
  uint64_t vector_operations = 0;
  uint64_t vector_words = 0;  // Four bytes of an operand of the arithmetic pipe.
  // How long each pipe was busy, by the vector unit's clock.
  uint64_t vector_arithmetic_cycles = 0;
  uint64_t vector_memory_cycles = 0;
  uint64_t ldm_accesses = 0;     // The core's own loads and stores.
  uint64_t ldm_bytes = 0;        // The vector unit's and the DTU's.
  uint64_t transfer_lines = 0;   // Through the mesh.
  uint64_t transfer_cycles = 0;  // For which the DTU had work.

  uint64_t cycles_on() const {
    return instructions + pipeline_stalls + multiplier_stalls + fetch_stalls + data_stalls +
           shared_stalls + release_stalls + waiting + waking + fpu_stalls + vector_stalls +
           transfer_stalls;
  }

  CoreCounters& operator+=(const CoreCounters& other);
  bool operator==(const CoreCounters&) const = default;
  auto fields();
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
  uint64_t csm_accesses = 0;

  UncoreCounters& operator+=(const UncoreCounters& other);
  auto fields();
};

template <typename Counters>
struct Counter {
  std::string_view name;  // In the stats file.
  uint64_t Counters::* member;
};

inline constexpr size_t cycle_causes = 12;  // The first so many of core_counters count cycles.
inline constexpr auto core_counters = std::to_array<Counter<CoreCounters>>({
    {"work", &CoreCounters::instructions},
    {"pipeline_stalls", &CoreCounters::pipeline_stalls},
    {"multiplier_stalls", &CoreCounters::multiplier_stalls},
    {"fetch_stalls", &CoreCounters::fetch_stalls},
    {"data_stalls", &CoreCounters::data_stalls},
    {"shared_stalls", &CoreCounters::shared_stalls},
    {"release_stalls", &CoreCounters::release_stalls},
    {"waiting", &CoreCounters::waiting},
    {"waking", &CoreCounters::waking},
    {"fpu_stalls", &CoreCounters::fpu_stalls},
    {"vector_stalls", &CoreCounters::vector_stalls},
    {"transfer_stalls", &CoreCounters::transfer_stalls},
    {"data_accesses", &CoreCounters::data_accesses},
    {"multiplies", &CoreCounters::multiplies},
    {"divides", &CoreCounters::divides},
    {"fetch_misses", &CoreCounters::fetch_misses},
    {"data_misses", &CoreCounters::data_misses},
    {"write_backs", &CoreCounters::write_backs},
    {"shared_operations", &CoreCounters::shared_operations},
    {"wakes", &CoreCounters::wakes},
    {"float_operations", &CoreCounters::float_operations},
    {"vector_operations", &CoreCounters::vector_operations},
    {"vector_words", &CoreCounters::vector_words},
    {"vector_arithmetic_cycles", &CoreCounters::vector_arithmetic_cycles},
    {"vector_memory_cycles", &CoreCounters::vector_memory_cycles},
    {"ldm_accesses", &CoreCounters::ldm_accesses},
    {"ldm_bytes", &CoreCounters::ldm_bytes},
    {"transfer_lines", &CoreCounters::transfer_lines},
    {"transfer_cycles", &CoreCounters::transfer_cycles},
});
static_assert(core_counters.size() * sizeof(uint64_t) == sizeof(CoreCounters));

inline constexpr auto uncore_counters = std::to_array<Counter<UncoreCounters>>({
    {"l2_accesses", &UncoreCounters::l2_accesses},
    {"l2_misses", &UncoreCounters::l2_misses},
    {"flit_hops", &UncoreCounters::flit_hops},
    {"dram_reads", &UncoreCounters::dram_reads},
    {"dram_writes", &UncoreCounters::dram_writes},
    {"dram_activations", &UncoreCounters::dram_activations},
    {"cluster_cycles_on", &UncoreCounters::cluster_cycles_on},
    {"cluster_wakes", &UncoreCounters::cluster_wakes},
    {"host_bytes", &UncoreCounters::host_bytes},
    {"csm_accesses", &UncoreCounters::csm_accesses},
});
static_assert(uncore_counters.size() * sizeof(uint64_t) == sizeof(UncoreCounters));

inline CoreCounters& CoreCounters::operator+=(const CoreCounters& other) {
  for (const auto& counter : core_counters) this->*counter.member += other.*counter.member;
  return *this;
}

inline UncoreCounters& UncoreCounters::operator+=(const UncoreCounters& other) {
  for (const auto& counter : uncore_counters) this->*counter.member += other.*counter.member;
  return *this;
}

inline auto CoreCounters::fields() {
  return std::apply([this](auto... each) { return std::tie(this->*each.member...); },
                    core_counters);
}

inline auto UncoreCounters::fields() {
  return std::apply([this](auto... each) { return std::tie(this->*each.member...); },
                    uncore_counters);
}

// Everything that happened over some cycles: a launch, a transfer or a bare-metal program.
struct Activity {
  uint64_t cycles = 0;
  uint32_t first_core = 0;
  std::vector<CoreCounters> cores;  // From first_core to the last that woke; the rest stayed off.
  UncoreCounters uncore;
  // Flits that left each cluster's router to the east, west, south and north. Empty if none did.
  std::vector<uint64_t> link_flits;
  uint64_t busiest = 0;  // As in scheduler::Measurement. Only the trainer reads it.

  CoreCounters all_cores() const {
    CoreCounters sum;
    for (const CoreCounters& core : cores) sum += core;
    return sum;
  }

  auto fields() { return std::tie(cycles, first_core, cores, uncore, link_flits); }
};

}  // namespace smyle::sim
