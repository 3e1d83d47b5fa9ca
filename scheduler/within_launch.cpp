#include "scheduler/within_launch.hpp"

namespace smyle::scheduler {
namespace {

// A long launch is watched in intervals of at least this many rounds, in case its behaviour
// changes.
constexpr uint32_t interval_rounds = 24;
constexpr uint32_t most_intervals = 8;
constexpr uint32_t interval_plannings = 50;  // Looking then costs at most a fiftieth.
constexpr Log drift = 20 * percent;
constexpr Log worth_a_trial = 3 * percent;

// Of the mean group, in instructions.
Log length_of(const Observation& seen) {
  return log_of(seen.measured.instructions) - log_of(seen.groups);
}

class Session {
 public:
  Session(const Setup& setup, const Plan& plan, Runner& runner)
      : setup_(setup), runner_(runner), groups_(setup.workload.shapes[0].groups), best_{plan} {}

  Slice run() {
    observe_best(trial_groups(best_.plan), Reason::first_guess);
    for (uint32_t equal_answers = 0;;) {
      if (equal_answers < 2) {
        const Plan before = best_.plan;
        setup_.method == Method::ladder ? climb_down_ladder() : follow_predictions();
        equal_answers = best_.plan == before ? equal_answers + 1 : 1;
      }
      const uint64_t interval = interval_groups();
      if (left() / 2 < interval) return {best_.plan, next_, left()};
      const Cost before = cost(best_);
      observe_best(interval, Reason::best_so_far);
      if (distance(cost(best_).goal, before.goal) > drift) equal_answers = 0;
    }
  }

 private:
  uint32_t left() const { return groups_ - next_; }

  // How many groups, at the best plan's pace, take as long as planning this many times.
  uint64_t groups_lasting(uint32_t plannings) const {
    return uint64_t{best_.groups} * plannings * setup_.device.planning /
           max<uint64_t>(best_.measured.cycles, 1);
  }

  // With cores switched off, a change of phase would cost much, so it looks more often.
  uint64_t interval_groups() const {
    const bool has_all_cores = best_.plan.cores == setup_.workload.cores;
    return max<uint64_t>(has_all_cores ? groups_lasting(interval_plannings) : 0,
                         max(groups_ / most_intervals, interval_rounds * best_.plan.cores));
  }

  // Whole rounds. A trial that is too brief measures only its own start and end.
  uint32_t trial_groups(const Plan& plan) const {
    if (setup_.method == Method::ladder) return plan.cores;
    const uint32_t wanted = next_ == 0 ? min(groups_ / 16, 16U * plan.cores)
                                       : min<uint64_t>(groups_lasting(2), groups_ / 8);
    return max(wanted / plan.cores, 2U) * plan.cores;
  }

  Observation observe(Plan plan, uint32_t groups) {
    Observation seen{plan, groups, {}, plan.cores > awake_};
    plan.block = min(plan.block, 1 + groups / plan.cores / 8);
    for (uint32_t counter = 0; counter < Measurement::counters; ++counter) {
      seen.measured[counter] = next_ == 0 ? 0 : runner_.read(counter);
    }
    runner_.run({plan, next_, groups});
    for (uint32_t counter = 0; counter < Measurement::counters; ++counter) {
      seen.measured[counter] = excess(runner_.read(counter), seen.measured[counter]);
    }
    next_ += groups;
    awake_ = plan.cores;
    return seen;
  }

  void observe_best(uint32_t groups, Reason reason) {
    best_ = observe(best_.plan, groups);
    runner_.note(best_, reason, true);
    if (launch_instructions_ != 0) return;
    launch_instructions_ = length_of(best_) + log_of(groups_);
  }

  // Of a whole launch at this rate. Groups differ, so the rate is for each instruction.
  Cost cost(const Observation& seen) const {
    const DeviceFacts& device = setup_.device;
    const uint32_t cores = seen.plan.cores;
    const uint64_t waking = seen.includes_waking ? wake_cycles(device, cores) : 0;
    const uint64_t waking_energy = waking * (device.idle_power + device.core_power * cores) +
                                   (seen.includes_waking ? device.wake_energy * (cores - 1) : 0);
    return cost_of(setup_.objective, excess(seen.measured.cycles, waking),
                   excess(seen.measured.energy, waking_energy),
                   launch_instructions_ - log_of(seen.measured.instructions));
  }

  // Gives whether there was room for the trial and it won.
  bool try_cores(uint32_t cores, Reason reason) {
    Plan plan = best_.plan;
    plan.cores = cores;
    plan = fit(plan, setup_.workload);
    if (left() / 2 < trial_groups(plan)) return false;
    const Observation seen = observe(plan, trial_groups(plan));
    // Longer groups spread their fixed costs further, whatever the plan.
    const bool are_alike = distance(length_of(seen), length_of(best_)) < doubling / 2;
    const bool wins = are_alike && cost(seen).gain_over(cost(best_)) > 0;
    if (wins) best_ = seen;
    runner_.note(seen, reason, wins);
    return wins;
  }

  // The other cores wait while the master thinks.
  bool is_worth_modelling() const {
    const Measurement& measured = best_.measured;
    return best_.plan.cores != setup_.workload.cores || is_saturated(setup_.device, best_) ||
           (!setup_.objective.is_time_alone() &&
            8 * measured.dram_activations * setup_.device.activation_energy > measured.energy);
  }

  void follow_predictions() {
    for (int trials = 0; trials < 2; ++trials) {
      if (!is_worth_modelling()) return;
      const Prediction prediction = predict_cores(setup_, best_);
      if (prediction.gain < worth_a_trial) return;
      // Going back up would undo a trial that has just won.
      if (trials != 0 && prediction.cores > best_.plan.cores) return;
      if (!try_cores(prediction.cores, Reason::predicted_cores)) return;
    }
  }

  // Largest first, so that no trial but the first has cores to wake.
  void climb_down_ladder() {
    const uint32_t measured = best_.plan.cores;
    for (uint32_t cores = setup_.workload.cores; cores != 0; cores /= 2) {
      if (cores != measured) try_cores(cores, Reason::ladder);
    }
  }

  const Setup& setup_;
  Runner& runner_;
  const uint32_t groups_;
  uint32_t next_ = 0;
  uint32_t awake_ = 1;
  Observation best_;
  Log launch_instructions_ = 0;
};

}  // namespace

bool is_long_enough_to_train(const Setup& setup, const Plan& plan) {
  // Fewer cores often save energy, but seldom time.
  const uint32_t rounds = setup.objective.is_time_alone() ? 32 : 16;
  return !setup.device.is_noisy && plan.cores > 1 &&
         setup.workload.shapes[0].groups >= rounds * plan.cores;
}

Slice train_within_launch(const Setup& setup, const Plan& plan, Runner& runner) {
  return Session(setup, plan, runner).run();
}

}  // namespace smyle::scheduler
