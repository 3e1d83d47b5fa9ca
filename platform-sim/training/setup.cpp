#include "platform-sim/training/setup.hpp"

#include "platform-sim/engine/measurement.hpp"

namespace smyle::sim {
namespace {

// The trainer's instructions and cold misses for one decision, as measured.
constexpr uint32_t planning_instructions = 7000;
constexpr uint32_t planning_misses = 130;

uint32_t mean_l2_trip(const Chip& chip) {
  const auto mean_distance = [](double places) { return (places * places - 1) / (3 * places); };
  const double hops = mean_distance(chip.mesh.columns) + mean_distance(chip.mesh.rows);
  return uint32_t(2 * (chip.cluster.crossbar_cycles + hops * chip.mesh.hop_cycles)) +
         chip.l2.latency_cycles + (chip.line_bytes - 1) / chip.mesh.link_bytes;
}

}  // namespace

void set_objective(scheduler::Setup& setup, const host::Objective& objective, const Chip& chip) {
  const bool bounds_energy = objective.goal == scheduler::Objective::Goal::time;
  const double bound = objective.bound * (bounds_energy ? 1e15 : chip.clock_hertz);
  setup.objective = {objective.goal, objective.component,
                     bound == 0 ? 0 : uint64_t(std::round(std::clamp(bound, 1.0, 0x1p63)))};

  const EnergyModel model(chip);
  const auto energy = [&](const CoreCounters& cores, const UncoreCounters& uncore) {
    return femtojoules(model.joules(cores, uncore, 1), objective.component);
  };
  const uint32_t cluster = chip.cores_per_cluster;
  const uint64_t idle = energy({}, {});
  const Chip::Dram& dram = chip.dram;
  scheduler::DeviceFacts& facts = setup.device;
  facts.cores_per_cluster = cluster;
  facts.core_wake = chip.cycles(chip.core.wake_seconds);
  facts.cluster_wake = chip.cycles(chip.cluster.wake_seconds);
  facts.l2_trip = mean_l2_trip(chip);
  facts.dram_trip = chip.cycles(dram.precharge_seconds + dram.activate_seconds + dram.cas_seconds +
                                chip.line_bytes / dram.bytes_per_second);
  facts.planning = planning_instructions + planning_misses * (facts.l2_trip + facts.dram_trip / 2);
  facts.idle_power = idle;
  facts.core_power = (energy({.waiting = cluster}, {.cluster_cycles_on = 1}) - idle) / cluster;
  facts.activation_energy = energy({}, {.dram_activations = 1}) - idle;
  facts.wake_energy = (energy({.wakes = cluster}, {.cluster_wakes = 1}) - idle) / cluster;
}

}  // namespace smyle::sim
