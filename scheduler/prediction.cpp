#include "scheduler/prediction.hpp"

namespace smyle::scheduler {
namespace {

// What a core does to start and stop, apart from any work-group.
constexpr uint32_t startup_instructions = 300;
constexpr uint32_t startup_trips = 30;

// Queues form before a resource is full, so a plan keeps a quarter more cores than would fill it.
constexpr uint32_t margin_divisor = 4;

uint32_t startup_cycles(const DeviceFacts& device) {
  return startup_instructions + startup_trips * device.l2_trip;
}

uint64_t own_cycles(const DeviceFacts& device, const Measurement& measured) {
  return measured.execution + measured.stalls - queueing_cycles(device, measured);
}

class Model {
 public:
  Model(const Setup& setup, const Observation& seen)
      : setup_(setup),
        device_(setup.device),
        groups_(setup.workload.shapes[seen.plan.shape].groups),
        startup_(startup_cycles(device_)) {
    const Measurement& measured = seen.measured;
    const uint32_t cores = seen.plan.cores;
    const uint32_t started = seen.includes_waking ? cores : 0;
    const auto whole = [&](uint64_t amount) {
      return seen.groups == groups_ ? amount : amount / seen.groups * groups_;
    };
    const uint64_t own = own_cycles(device_, measured);
    const uint64_t work = max(own / 16, excess(own, startup_ * started));
    work_ = whole(work);
    group_work_ = work_ / groups_ + 1;
    const uint64_t waking = started != 0 ? wake_cycles(device_, cores) + startup_ : 0;
    floor_ = is_saturated(device_, seen) ? whole(excess(measured.cycles, waking)) : 0;

    const uint64_t activations = device_.activation_energy * measured.dram_activations;
    activations_per_core_ = whole(activations) / cores;
    const uint64_t dynamic = excess(measured.energy, leakage_of(device_, measured) + activations +
                                                         device_.wake_energy * started);
    const uint64_t for_work = dynamic / whole_share * share_of(work, own);
    work_energy_ = whole(for_work);
    start_energy_ = device_.wake_energy + (started != 0 ? (dynamic - for_work) / started : 0);
  }

  // The fewest cores that keep the shared limit busy, or zero if there was none.
  uint32_t saturating_cores() const {
    if (floor_ == 0) return 0;
    const uint32_t cores = min<uint64_t>(work_ / floor_, setup_.workload.cores);
    return cores + cores / margin_divisor + 1;
  }

  // Takes whole clusters, since one that is partly used leaks all the same, but no core that does
  // not shorten the last round. Teams stay only while there are more cores than groups.
  Prediction plan_for(uint32_t cores, uint32_t team) const {
    const uint32_t cluster = device_.cores_per_cluster;
    if (cores > cluster) cores = (cores + cluster - 1) / cluster * cluster;
    cores = clamp<uint32_t>(cores, 1, setup_.workload.cores);
    while (team > 1 && cores / team < groups_) team /= 2;
    const uint32_t teams = min(cores / team, groups_);
    const uint32_t rounds = (groups_ - 1) / teams + 1;
    return {(rounds > 4 ? teams : (groups_ - 1) / rounds + 1) * team, team};
  }

  Cost cost(uint32_t cores, uint32_t team) const {
    const uint32_t rounds = (groups_ - 1) / (cores / team) + 1;
    const uint64_t running = max(floor_, group_work_ * rounds >> __builtin_ctz(team));
    const uint64_t cycles = wake_cycles(device_, cores) + startup_ + running;
    const uint64_t energy = work_energy_ + (start_energy_ + activations_per_core_) * cores +
                            (device_.idle_power + device_.core_power * cores) * cycles;
    return cost_of(setup_.objective, cycles, energy, 0);
  }

 private:
  const Setup& setup_;
  const DeviceFacts& device_;
  uint32_t groups_;
  uint32_t startup_;
  uint64_t work_;  // The cores' own cycles, summed.
  uint64_t group_work_;
  uint64_t floor_;  // The cycles that the shared limit needs.
  uint64_t work_energy_;
  uint64_t start_energy_;  // Of each core.
  // Each core's streams close the others' DRAM rows. This hopes for the most, and a trial decides.
  uint64_t activations_per_core_;
};

}  // namespace

uint32_t wake_cycles(const DeviceFacts& device, uint32_t cores) {
  return (cores > 1 ? device.core_wake : 0) +
         (cores > device.cores_per_cluster ? device.cluster_wake : 0);
}

uint64_t queueing_cycles(const DeviceFacts& device, const Measurement& measured) {
  return excess(measured.stalls,
                measured.l2_trips * device.l2_trip + measured.dram_reads * device.dram_trip);
}

uint64_t leakage_of(const DeviceFacts& device, const Measurement& measured) {
  return device.idle_power * measured.cycles +
         device.core_power * (measured.execution + measured.stalls + measured.waiting);
}

bool is_mostly_startup(const Observation& seen) {
  return seen.includes_waking && seen.plan.cores > 1 &&
         seen.measured.instructions < 2 * startup_instructions * seen.plan.cores;
}

// A short launch queues only because all its cores start at once.
bool is_saturated(const DeviceFacts& device, const Observation& seen) {
  return 3 * queueing_cycles(device, seen.measured) > own_cycles(device, seen.measured) &&
         !is_mostly_startup(seen);
}

Prediction predict_cores(const Setup& setup, const Observation& seen) {
  const Model model(setup, seen);
  const uint32_t present = seen.plan.cores;
  const Cost present_cost = model.cost(present, seen.plan.team);
  Cost best = present_cost;
  Prediction prediction{present, seen.plan.team};
  const uint32_t saturating = model.saturating_cores();
  const uint32_t candidates[] = {setup.workload.cores, saturating != 0 ? saturating : present / 2,
                                 present / 4, setup.device.cores_per_cluster, 1};
  for (const uint32_t candidate : candidates) {
    const Prediction other = model.plan_for(candidate, seen.plan.team);
    if (other.cores == present) continue;
    const Cost cost = model.cost(other.cores, other.team);
    if (cost.gain_over(best) <= 0) continue;
    best = cost;
    prediction = {other.cores, other.team, cost.gain_over(present_cost)};
  }
  return prediction;
}

}  // namespace smyle::scheduler
