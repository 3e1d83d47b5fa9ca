#include "scheduler/trainer.hpp"

#include <stddef.h>

#include "scheduler/across_launches.hpp"
#include "scheduler/within_launch.hpp"

namespace smyle::scheduler {
namespace {

// Taking blocks on demand costs a trip each, and copes with groups of any cost.
Plan first_guess(const Workload& workload) {
  Plan plan = equal_blocks(workload);
  const uint32_t groups = workload.shapes[0].groups;
  if (groups <= 2 * plan.cores) return plan;
  plan.distribution = Distribution::on_demand;
  plan.block = 1 + groups / plan.cores / 32;
  return fit(plan, workload);
}

}  // namespace

Slice train_unsettled(const Setup& setup, History& history, Runner& runner) {
  if (history.stage == History::Stage::untried) {
    history.stage = History::Stage::guessed;
    history.running = first_guess(setup.workload);
    if (is_long_enough_to_train(setup, history.running)) {
      const Slice rest = train_within_launch(setup, history.running, runner);
      history.running = rest.plan;
      history.reason = Reason::best_so_far;
      return rest;
    }
  } else {
    learn_from_last_launch(setup, history);
    history.planning_cycles = runner.read(offsetof(Measurement, cycles) / sizeof(uint64_t));
    history.planning_energy = runner.read(offsetof(Measurement, energy) / sizeof(uint64_t));
  }
  return whole_launch(setup, history.running);
}

}  // namespace smyle::scheduler
