#include "scheduler/moves.hpp"

#include "scheduler/prediction.hpp"

namespace smyle::scheduler {
namespace {

constexpr Share one_percent = whole / 100;

// What a team's member adds to a group, in tickets. One that meets also empties its cache each
// time.
constexpr uint32_t tickets_for_a_piece = 3;
constexpr uint32_t tickets_for_meetings = 64;

// What each move could gain, going by the symptoms.
class Adviser {
 public:
  Adviser(const Setup& setup, const Symptoms& seen)
      : workload_(setup.workload),
        seen_(seen),
        minds_time_(setup.objective.goal != Objective::Goal::energy || setup.objective.bound != 0),
        minds_energy_(!setup.objective.is_time_alone()),
        is_noisy_(setup.device.is_noisy),
        rows_(minds_energy_ ? seen.row_energy : 0),
        rounds_(rounds_of(seen.observation.plan, seen.observation.groups)),
        dealing_(setup.device.ticket + seen.groups - seen.core_time) {}

  // The most that another core count could save.
  Share waste() const {
    return seen_.crowding + (minds_energy_ ? seen_.start_energy + (seen_.queueing + rows_) / 2 : 0);
  }

  // Time cannot fall below the busiest part's, unless the move lightens its load.
  Share most_gain(Reason move) const {
    const bool lightens =
        move == Reason::taller_tiles || move == Reason::smaller_teams || seen_.waits_for_tickets();
    return minds_energy_ || lightens ? whole : excess(whole, seen_.busiest) / 2;
  }

  // Changes the plan, and gives the share of the cost that the change could save.
  Share apply(Reason move, Plan& plan) const {
    const bool is_on_demand = plan.distribution == Distribution::on_demand;
    switch (move) {
      case Reason::fewer_cores:
        plan.cores -= max(plan.cores / 4, 1);
        if (rounds_ <= 4) plan.distribution = Distribution::on_demand;
        if (!minds_time_) return waste() / 4;
        // For time, the prediction finds the count, where the device has a model.
        if (rounds_ <= 2 || (!minds_energy_ && !is_noisy_)) return 0;
        return excess(seen_.queueing, whole / 8) / 4;
      case Reason::more_cores:
        plan.cores += plan.cores / 3 + 1;
        return 3 * one_percent;
      case Reason::equal_blocks:
        plan.distribution = Distribution::block;
        // Cores that are far apart in the range may queue for different things.
        return excess(
            for_time(tickets(plan) + 4 * one_percent + (ticket_queue() + seen_.queueing) / 4),
            seen_.idle / 4 + rows_ / 2);
      case Reason::on_demand:
        plan.distribution = Distribution::on_demand;
        return for_time(seen_.idle) + rows_ / 2;
      case Reason::neighbours_together:
        plan.distribution = Distribution::cyclic;
        return for_time(excess(seen_.stalled / 16, seen_.idle / 8));
      case Reason::mirrored_blocks:
        plan.distribution = Distribution::tree;
        return is_on_demand ? 0 : for_time(seen_.idle / 8);
      case Reason::smaller_blocks:
        plan.block = max(plan.block / 4, 1U);
        return for_time(excess(seen_.idle, 2 * tickets(plan))) + rows_ / 2;
      case Reason::larger_blocks:
        plan.block *= 4;
        if (rounds_ < 2 * plan.block) return 0;
        return 4 * tickets(plan) + ticket_queue() / 3 + seen_.stalled / 16;
      case Reason::taller_tiles:
        plan.tile = min(plan.tile * 4, 64);
        return rounds_ == 1 ? 0 : for_time(seen_.stalled / 5);
      case Reason::larger_teams:
        return enlarge_teams(plan);
      case Reason::smaller_teams:
        return shrink_teams(plan);
      case Reason::master_share:
        // The master works while the others wake. If they need not, it has only more to do.
        if (seen_.waking == 0) {
          plan.master_share = max(plan.master_share - 2, 1);
          return for_time(seen_.idle / 8);
        }
        plan.master_share +=
            min(equal_share * seen_.waking / (excess(whole, seen_.waking) + 1), 32U);
        return for_time(seen_.waking / plan.cores);
      case Reason::next_group_size:
        plan.shape = (plan.shape + 1) % workload_.shape_count;
        return for_time(max(seen_.idle / 2, seen_.stalled / 8)) + 2 * one_percent;
      default:
        return 0;
    }
  }

 private:
  // Time saves energy only by leakage.
  Share for_time(Share share) const {
    return minds_time_ ? share : scaled(share, seen_.idle_energy);
  }

  Share tickets(const Plan& plan) const {
    if (plan.distribution != Distribution::on_demand) return 0;
    return share_of(dealing_) * plan.team / plan.block;
  }

  Share ticket_queue() const { return seen_.waits_for_tickets() ? seen_.queueing : 0; }

  Share enlarge_teams(Plan& plan) const {
    const uint32_t groups = seen_.observation.groups;
    const uint32_t factor = workload_.teams_meet && seen_.idle < whole / 2 ? 2 : 4;
    // Cores that had no group can now have a part of one.
    if (2 * plan.cores > workload_.cores && minds_time_) plan.cores = workload_.cores;
    plan.team = min(plan.team * factor, 128U);
    plan.distribution = Distribution::on_demand;
    if (plan.cores < plan.team) return 0;
    const Share overhead =
        share_of(dealing_ + log_of(plan.team * (workload_.teams_meet ? tickets_for_meetings
                                                                     : tickets_for_a_piece)));
    // Pieces even out any work, and keep cores close together. Meetings must have a whole round to
    // save.
    if (!workload_.teams_meet) return excess(for_time(seen_.idle * 3 / 4) + rows_ / 3, overhead);
    const Share saved = whole - whole * rounds_of(plan, groups) / (rounds_ * factor);
    return excess(for_time(max(min(saved, whole), excess(seen_.idle, whole / 3))), overhead);
  }

  // Execution divides among a team. Of the rest of the time, a smaller team saves a little, and a
  // core on its own more than half. The energy that is not execution goes the same way.
  Share shrink_teams(Plan& plan) const {
    const uint32_t present = plan.team;
    if (!workload_.teams_meet) {
      plan.team = 1;
      return minds_time_ ? 0 : 3 * one_percent;
    }
    const Share executing = min(seen_.executing, whole);
    Share least = whole;
    for (uint32_t team = present / 2; team != 0; team = team == 1 ? 0 : 1) {
      const Share rest = scaled(whole - executing, team == 1 ? 40 * one_percent : 70 * one_percent);
      // Meeting takes instructions too.
      const Share own = team == 1 ? scaled(executing, excess(whole, 2 * seen_.waiting)) : executing;
      const Share time = own * (rounds_ > 1 ? 1 : present / team) + rest;
      const Share energy = own + own / 5 + rest * (team == 1 ? 1 : 2) / 3;
      const Share cost = scaled(minds_time_ ? time : whole, minds_energy_ ? energy : whole);
      if (cost >= least) continue;
      least = cost;
      plan.team = team;
    }
    return whole - least;
  }

  const Workload& workload_;
  const Symptoms& seen_;
  bool minds_time_;
  bool minds_energy_;
  bool is_noisy_;
  Share rows_;
  uint32_t rounds_;
  Log dealing_;  // A ticket for each group, against the cores' time.
};

}  // namespace

Proposal best_move(const Setup& setup, const Symptoms& seen, MoveSet tried, Share least_promise) {
  const Observation& best = seen.observation;
  Proposal chosen{best.plan};
  const auto consider = [&](Reason move, const Plan& wanted, Share promise) {
    if (promise <= least_promise) return;
    const Plan plan = fit(wanted, setup.workload);
    if (plan == best.plan) return;
    chosen = {plan, move, promise};
    least_promise = promise;
  };
  const Adviser adviser(setup, seen);
  // The model knows nothing of meetings.
  const bool has_meetings = setup.workload.teams_meet && best.plan.team > 1;
  if ((tried & just(Reason::predicted_cores)) == 0 && !has_meetings &&
      (adviser.waste() > least_promise || best.plan.cores != setup.workload.cores)) {
    const Prediction prediction = predict(setup, seen, best.groups);
    // A model's figure is worth more than a symptom's upper bound.
    consider(Reason::predicted_cores, prediction.plan, 2 * prediction.gain / percent * one_percent);
    if (least_promise > whole / 4) return chosen;
  }
  for (auto move = Reason::fewer_cores; move != Reason::first_guess; move = Reason(int(move) + 1)) {
    if ((tried & just(move)) != 0) continue;
    Plan plan = best.plan;
    const Share promise = adviser.apply(move, plan);
    if (promise > least_promise) consider(move, plan, min(promise, adviser.most_gain(move)));
  }
  return chosen;
}

MoveSet undoing(Reason move) {
  using enum Reason;
  switch (move) {
    case fewer_cores:
      return just(more_cores) | just(predicted_cores);
    case more_cores:
      return just(fewer_cores) | just(predicted_cores);
    case equal_blocks:
      return just(on_demand) | just(neighbours_together);
    case smaller_blocks:
      return just(larger_blocks);
    case larger_blocks:
      return just(smaller_blocks);
    case larger_teams:
      return just(smaller_teams);
    case smaller_teams:
      return just(larger_teams);
    default:
      return 0;
  }
}

}  // namespace smyle::scheduler
