#include "scheduler/moves.hpp"

namespace smyle::scheduler {
namespace {

// Where the cores' time went, each in shares of all of it.
struct Symptoms {
  uint32_t idle;  // Finished early, or never had work.
  uint32_t stalled;
  uint32_t queueing;
  uint32_t waiting;
  uint32_t waking;
  uint32_t dealing;  // What it would add to hand out each group by itself.
};

constexpr uint32_t instructions_to_deal = 120;

Symptoms symptoms_of(const Setup& setup, const Observation& seen) {
  const Measurement& measured = seen.measured;
  const uint32_t waking = wake_cycles(setup.device, seen.plan.cores);
  const uint64_t all = measured.cycles * seen.plan.cores;
  const uint64_t used = measured.execution + measured.stalls + measured.waiting;
  return {share_of(excess(all, used + uint64_t{waking} * seen.plan.cores), all),
          share_of(measured.stalls, all),
          share_of(queueing_cycles(setup.device, measured), all),
          share_of(measured.waiting, all),
          share_of(waking, measured.cycles),
          share_of(uint64_t{seen.groups} * instructions_to_deal, all)};
}

constexpr uint32_t one_percent = whole_share / 100;

// Changes the plan, and gives the share of the time that the change could save.
uint32_t apply(Reason move, Plan& plan, const Symptoms& seen, const Workload& workload) {
  const uint32_t groups = workload.shapes[plan.shape].groups;
  const uint32_t rounds = rounds_of(plan, groups);
  const auto distribute = [&](Distribution distribution, uint32_t block) {
    plan.distribution = distribution;
    plan.block = block;
  };
  switch (move) {
    case Reason::fewer_cores:
      plan.cores -= max(plan.cores / 4, 1);
      return excess(seen.queueing, whole_share / 8) / 2;
    case Reason::more_cores:
      plan.cores += plan.cores / 3 + 1;
      return 3 * one_percent;
    case Reason::equal_blocks:
      distribute(Distribution::block, 1);
      return seen.stalled / 2 + 2 * one_percent;
    case Reason::on_demand:
      distribute(Distribution::on_demand, 1 + rounds / 32);
      return seen.idle;
    case Reason::neighbours_together:
      distribute(Distribution::cyclic, 1);
      return excess(seen.stalled / 3, seen.dealing);
    case Reason::mirrored_blocks:
      distribute(Distribution::tree, 1);
      if (rounds > 4) return excess(seen.idle / 3, seen.dealing);
      // Few rounds cannot even out, but large teams make more of them.
      plan.team = workload.shapes[plan.shape].max_team;
      return excess(seen.idle * 3 / 4, 2 * plan.team * seen.dealing);
    case Reason::smaller_blocks:
      plan.block /= 4;
      return excess(max(seen.idle, seen.stalled / 4), seen.dealing / (plan.block + 1));
    case Reason::larger_blocks:
      plan.block *= 4;
      return rounds >= plan.block ? seen.stalled / 4 : 0;
    case Reason::taller_tiles:
      plan.tile = min(plan.tile * 4, 64);
      return excess(seen.stalled / 3, seen.dealing);
    case Reason::larger_teams:
      plan.team *= 2;
      plan.cores = min(workload.cores, plan.cores * 2U);
      distribute(Distribution::block, 1);
      // A team also divides the group's data among more caches.
      return excess(max(seen.idle * 2 / 3, seen.stalled / 5), 4 * seen.dealing);
    case Reason::smaller_teams:
      plan.team /= 2;
      return seen.waiting + seen.stalled / 2;
    case Reason::master_share:
      // The master works while the others wake.
      plan.master_share += min(equal_share * seen.waking / (whole_share + 1 - seen.waking), 64U);
      return seen.waking / plan.cores;
    case Reason::next_group_size:
      plan.shape = (plan.shape + 1) % workload.shape_count;
      return max(seen.idle / 2, seen.stalled / 4) + 2 * one_percent;
    default:
      return 0;
  }
}

}  // namespace

Proposal best_move(const Setup& setup, const Observation& best, MoveSet tried) {
  Proposal chosen{best.plan};
  const auto consider = [&](Reason move, const Plan& wanted, Log promise) {
    if (promise <= chosen.promise) return;
    const Plan plan = fit(wanted, setup.workload);
    if (plan != best.plan) chosen = {plan, move, promise};
  };
  if ((tried & just(Reason::predicted_cores)) == 0) {
    // The counters then say little of the kernel, but one cluster is likely to do.
    if (is_mostly_startup(best) && best.plan.cores > setup.device.cores_per_cluster) {
      const Plan one_cluster{uint16_t(setup.device.cores_per_cluster)};
      return {fit(one_cluster, setup.workload), Reason::predicted_cores, doubling};
    }
    const Prediction prediction = predict_cores(setup, best);
    Plan plan = best.plan;
    plan.cores = prediction.cores;
    plan.team = prediction.team;
    // A model's figure is worth more than a symptom's upper bound.
    consider(Reason::predicted_cores, plan, 2 * prediction.gain);
  }
  const Symptoms symptoms = symptoms_of(setup, best);
  // Time saves energy only by leakage.
  const Objective::Goal goal = setup.objective.goal;
  const bool minds_time = goal != Objective::Goal::energy || setup.objective.bound != 0;
  const Measurement& measured = best.measured;
  const uint32_t time_weight =
      minds_time ? whole_share : share_of(leakage_of(setup.device, measured), measured.energy);
  const uint32_t rows =
      setup.objective.is_time_alone()
          ? 0
          : share_of(measured.dram_activations * setup.device.activation_energy, measured.energy);
  for (auto move = Reason::fewer_cores; move != Reason::first_guess; move = Reason(int(move) + 1)) {
    if ((tried & just(move)) != 0) continue;
    Plan plan = best.plan;
    uint32_t share = apply(move, plan, symptoms, setup.workload) * time_weight / whole_share;
    // Cores that work close together keep DRAM rows open.
    if (move == Reason::smaller_blocks || move == Reason::on_demand) share += rows / 2;
    if (move == Reason::fewer_cores && !minds_time) share += rows / 4;
    consider(move, plan, Log(share * percent / one_percent));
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
      return just(on_demand);
    case smaller_blocks:
      return just(larger_blocks);
    case larger_blocks:
      return just(smaller_blocks);
    case larger_teams:
      return just(smaller_teams);
    case smaller_teams:
      return just(larger_teams);
    case master_share:
      return just(master_share);
    default:
      return 0;
  }
}

}  // namespace smyle::scheduler
