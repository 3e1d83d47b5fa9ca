#include "scheduler/prediction.hpp"

namespace smyle::scheduler {
namespace {

// What waits on two limits is a little slower than the slower of them, the more so if the shared
// one serves unevenly, as DRAM does.
Share under_both(Share first, Share second, bool is_uneven) {
  const Share slower = max(first, second), quicker = min(first, second);
  uint32_t closeness = 256 * quicker / (slower + 1);
  if (!is_uneven) closeness = closeness * closeness >> 8;
  return slower + (quicker * (closeness * closeness * closeness >> 16) >> (is_uneven ? 10 : 11));
}

// A core's own time is execution and idle-chip trips, and divides among cores. The time of the
// busiest shared part does not, and cores that start together queue for the same code. Everything
// is a share of what was observed, the number of cores too.
class Model {
 public:
  Model(const Setup& setup, const Symptoms& seen, uint32_t groups_left)
      : setup_(setup), seen_(seen), present_(seen.observation.plan.cores) {
    const DeviceFacts& device = setup.device;
    own_ = max(excess(seen.executing + seen.stalled, seen.queueing + seen.starting + seen.crowding),
               seen.executing / 4 + 1);
    if (seen.observation.is_whole_launch) {
      floor_ = excess(seen.busiest, seen.crowding);
      starting_ = seen.starting;
      crowding_ = 2 * seen.crowding;
      start_energy_ = seen.start_energy;
    } else {
      // Starting more cores is paid once, so a short stretch bears only its part.
      const Share part = min(share_of(seen.groups - log_of(groups_left)), whole);
      floor_ = seen.waits_for_tickets() ? 0 : seen.busiest;
      starting_ =
          scaled(seen.of_time(device.wake_cycles(setup.workload.cores) + device.start), part);
      crowding_ = scaled(seen.of_time(device.crowding * present_), part);
      start_energy_ = scaled(seen.start_energy, part);
      awake_ = whole;
      scale_ += log_of(setup.workload.shapes[0].groups) - seen.groups;
    }
    observed_ = estimate(present_);
  }

  Cost cost(uint32_t cores) const {
    const Estimate other = estimate(cores);
    const auto change = [&](Share now, Share before) {
      return log_of(max(excess(whole + now, before), whole / 64)) + scale_;
    };
    return cost_of(setup_.objective, seen_.logs.cycles + change(other.time, observed_.time),
                   seen_.logs.energy + change(other.energy, observed_.energy));
  }

  // Small blocks keep cores close together in DRAM, and large ones hide the cost of tickets.
  uint32_t block_for(uint32_t cores) const {
    constexpr Log tickets_in_a_block = 6 * doubling;  // A ticket may cost a 64th of it.
    constexpr Log lines_in_a_block = 7 * doubling / 2;
    const Log group_cycles = log_of(own_) - log_of(whole) + seen_.core_time - seen_.groups;
    const Log block = min(setup_.device.ticket + tickets_in_a_block - group_cycles,
                          lines_in_a_block + seen_.groups - seen_.logs.dram_reads);
    // Tickets come from one slice, which they should keep busy for at most a quarter of the time.
    const Plan& plan = seen_.observation.plan;
    const Share for_slice = seen_.waits_for_tickets() ? 4 * seen_.tickets * plan.block : 0;
    const uint32_t rounds = setup_.workload.shapes[plan.shape].groups / cores;
    return clamp((max(share_of(block), for_slice) + whole / 2) / whole, 1U,
                 min(1 + rounds / 8, max_ticket_block));
  }

 private:
  // Only what the number of cores changes.
  struct Estimate {
    Share time;
    Share energy;
  };

  Estimate estimate(uint32_t count) const {
    const Share cores = max(count * whole / present_, 1U);
    const Share woken = excess(cores, awake_);
    const Share starting = starting_ + scaled(crowding_, woken);
    const Share running = under_both(own_ * whole / cores, floor_,
                                     seen_.logs.dram_reads + 2 * doubling > seen_.logs.l2_trips);
    const Share time = running + starting * woken / cores;
    // Each core's streams close the others' DRAM rows, until nearly every access opens one.
    const uint32_t banks = setup_.device.dram_banks;
    const Share rows = cores * (present_ + banks) / (count + banks);
    const Share cores_on = scaled(running, cores) + scaled(starting, woken);
    return {time, scaled(time, seen_.idle_energy) + scaled(cores_on, seen_.core_energy) +
                      scaled(woken, start_energy_) + scaled(rows, seen_.row_energy)};
  }

  const Setup& setup_;
  const Symptoms& seen_;
  uint32_t present_;
  Share awake_ = 0;
  Share own_;
  Share floor_;
  Share starting_;
  Share crowding_;
  Share start_energy_;
  Log scale_ = -10 * doubling;  // From a share of the observation to a whole launch.
  Estimate observed_;
};

}  // namespace

Prediction predict(const Setup& setup, const Symptoms& seen, uint32_t groups_left) {
  const Model model(setup, seen, groups_left);
  Plan plan = seen.observation.plan;
  const uint32_t present = plan.cores;
  const uint32_t most = min(setup.workload.cores, groups_left * plan.team);
  const Cost present_cost = model.cost(present);
  Cost least = present_cost;
  uint32_t cores = present;
  // Cost has one valley. Each factor is applied for as long as it helps.
  constexpr uint8_t quarters[] = {8, 2, 6, 3};
  for (const uint32_t factor : quarters) {
    for (uint32_t next; (next = clamp(cores * factor / 4, 1U, most)) != cores; cores = next) {
      const Cost cost = model.cost(next);
      if (cost.gain_over(least) <= 0) break;
      least = cost;
    }
  }
  if (cores != present) {
    // Whole clusters, since one that is partly used leaks all the same, but no core that does not
    // shorten the last round. Teams stay only while there are more cores than groups.
    const uint32_t cluster = setup.device.cores_per_cluster;
    if (cores > cluster) cores = min((cores + cluster / 2) / cluster * cluster, most);
    while (plan.team > 1 && cores < groups_left * plan.team * 3 / 4) plan.team /= 2;
    const uint32_t teams = max(cores / plan.team, 1U);
    const uint32_t rounds = max((groups_left + teams / 2) / teams, 1U);
    plan.cores =
        min((rounds > 4 ? teams : (groups_left - 1) / rounds + 1), most / plan.team) * plan.team;
    plan.distribution = Distribution::on_demand;
  }
  plan.block = model.block_for(plan.cores);
  return {plan, least.gain_over(present_cost)};
}

}  // namespace smyle::scheduler
