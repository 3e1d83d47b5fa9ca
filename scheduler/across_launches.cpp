#include "scheduler/across_launches.hpp"

namespace smyle::scheduler {
namespace {

using Stage = History::Stage;

constexpr uint32_t most_trials = 7;
// What a search may lose, planning included, in parts of one launch: 4% of the first ten.
constexpr Log most_regret = 35 * percent;
constexpr Log worth_a_trial = percent;
constexpr Log drift = 25 * percent;
constexpr uint32_t recheck_launches = 100;

// These change how many instructions the same work takes.
constexpr MoveSet moves_with_overheads =
    just(Reason::neighbours_together) | just(Reason::mirrored_blocks) | just(Reason::taller_tiles) |
    just(Reason::smaller_blocks) | just(Reason::larger_teams) | just(Reason::smaller_teams) |
    just(Reason::next_group_size);

class Search {
 public:
  Search(const Setup& setup, History& history)
      : setup_(setup),
        history_(history),
        last_{history.running, setup.workload.shapes[history.running.shape].groups, history.last} {
    Measurement& measured = last_.measured;
    measured.cycles = excess(measured.cycles, history.planning_cycles);
    measured.energy = excess(measured.energy, history.planning_energy);
  }

  void step() {
    if (history_.stage == Stage::settled) return review();
    if (history_.stage == Stage::guessed) return restart(0);
    if (setup_.device.is_noisy && !finish_sampling()) return;
    if (history_.reason == Reason::reference) {
      take_as_reference();
    } else {
      judge_trial();
    }
    choose_next();
  }

 private:
  void run(const Plan& plan, Reason reason) {
    history_.running = plan;
    history_.reason = reason;
  }

  Cost cost() const {
    const Measurement& measured = last_.measured;
    const Log scale = history_.work_varies
                          ? log_of(history_.usual_instructions) - log_of(measured.instructions)
                          : 0;
    return cost_of(setup_.objective, measured.cycles, measured.energy, scale);
  }

  // A first launch has cold caches and trials of its own, so the plan runs once more to be
  // measured.
  void restart(Log savings) {
    history_.stage = Stage::searching;
    const bool held_trials = history_.reason == Reason::best_so_far;
    history_.usual_instructions = held_trials ? 0 : last_.measured.instructions;
    history_.trials = 0;
    history_.regret = -savings;
    history_.reason = Reason::reference;
  }

  void take_as_reference() {
    if (history_.usual_instructions == 0) history_.usual_instructions = last_.measured.instructions;
    const Log change =
        distance(log_of(last_.measured.instructions), log_of(history_.usual_instructions));
    history_.work_varies |= change > 8 * percent;
    if (history_.work_varies) history_.tried |= moves_with_overheads;
    history_.best = last_;
    history_.best_cost = cost();
    history_.reference = history_.best_cost.goal;
  }

  // Gives whether a plan now has all its samples and they agree. Its cycles are then their mean.
  bool finish_sampling() {
    constexpr uint32_t wanted = sizeof history_.sampled_cycles / sizeof(uint64_t);
    history_.sampled_cycles[history_.samples++] = last_.measured.cycles;
    if (history_.samples < wanted) return false;
    history_.samples = 0;
    uint64_t sum = 0;
    for (const uint64_t cycles : history_.sampled_cycles) sum += cycles;
    const uint64_t mean = last_.measured.cycles = sum / wanted;
    uint32_t squares = 0;
    for (const uint64_t cycles : history_.sampled_cycles) {
      const uint32_t deviation = share_of(max(cycles, mean) - min(cycles, mean), mean);
      squares += deviation * deviation;
    }
    // A coefficient of variation of 0.1.
    constexpr uint32_t limit = whole_share / 10;
    if (squares / wanted <= limit * limit) return true;
    if (history_.reason == Reason::reference) history_.best = last_;
    settle(Reason::unstable);
    history_.least_cycles = 0;
    history_.most_cycles = ~uint64_t{0};
    return false;
  }

  void judge_trial() {
    const Cost measured = cost();
    history_.regret += measured.goal - history_.reference;
    const Log margin = setup_.device.is_noisy ? 3 * percent : percent / 8;
    if (measured.gain_over(history_.best_cost) > margin) {
      history_.best = last_;
      history_.best_cost = measured;
      history_.tried |= undoing(history_.reason);
      if (history_.reason != Reason::predicted_cores)
        history_.tried &= ~just(Reason::predicted_cores);
    } else {
      history_.tried |= just(history_.reason);
    }
  }

  // The master plans alone, with the rest of the chip idle.
  Log cost_of_planning() const {
    const DeviceFacts& device = setup_.device;
    const Measurement& best = history_.best.measured;
    const uint64_t energy = device.planning * (device.idle_power + device.core_power);
    const Objective goal{setup_.objective.goal};
    return cost_of(goal, best.cycles + device.planning, best.energy + energy, 0).goal -
           cost_of(goal, best.cycles, best.energy, 0).goal;
  }

  void choose_next() {
    if (setup_.method == Method::ladder) {
      Plan plan = history_.running;
      plan.cores /= 2;
      if (plan.cores == 0) return settle(Reason::settled);
      return run(fit(plan, setup_.workload), Reason::ladder);
    }
    const Log planning = cost_of_planning();
    const bool can_afford = history_.regret + planning <= most_regret ||
                            history_.best_cost.overrun != 0 ||
                            (history_.trials == 0 && is_mostly_startup(history_.best));
    if (history_.trials++ == most_trials || !can_afford) return settle(Reason::settled);
    history_.regret += planning;
    const Proposal proposal = best_move(setup_, history_.best, history_.tried);
    if (proposal.promise < worth_a_trial + planning / 8) return settle(Reason::settled);
    run(proposal.plan, proposal.reason);
  }

  void settle(Reason reason) {
    const uint64_t cycles = history_.best.measured.cycles;
    history_.stage = Stage::settled;
    history_.launches_to_recheck = recheck_launches;
    history_.least_cycles = cycles - cycles / 4;
    history_.most_cycles = cycles + cycles / 4 + setup_.device.planning;
    run(history_.best.plan, reason);
  }

  // A settled launch took an unusual time, or it is time to look again.
  void review() {
    if (history_.launches_to_recheck == 0) return restart(recheck_launches * percent);
    const bool did_other_work = distance(log_of(last_.measured.instructions),
                                         log_of(history_.best.measured.instructions)) > drift / 2;
    const Log rate = log_of(last_.measured.cycles) - log_of(last_.measured.instructions);
    const Log best_rate =
        log_of(history_.best.measured.cycles) - log_of(history_.best.measured.instructions);
    // A kernel whose work swings from launch to launch would otherwise retrain for ever.
    if (distance(rate, best_rate) < drift || (history_.work_varies && did_other_work)) {
      history_.least_cycles = min(history_.least_cycles, history_.last.cycles / 4 * 3);
      history_.most_cycles = max(history_.most_cycles, history_.last.cycles / 4 * 5);
      return;
    }
    history_.work_varies |= did_other_work;
    history_.tried = 0;
    restart(0);
  }

  const Setup& setup_;
  History& history_;
  Observation last_;
};

}  // namespace

void learn_from_last_launch(const Setup& setup, History& history) { Search(setup, history).step(); }

}  // namespace smyle::scheduler
