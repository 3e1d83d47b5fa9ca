#include "scheduler/plan.hpp"

#include "scheduler/arithmetic.hpp"

namespace smyle::scheduler {

uint32_t rounds_of(const Plan& plan, uint32_t groups) {
  return (groups - 1) / (plan.cores / plan.team) + 1;
}

Plan fit(Plan plan, const Workload& workload) {
  if (plan.shape >= workload.shape_count) plan.shape = 0;
  const Workload::Shape& shape = workload.shapes[plan.shape];
  const uint32_t cores = clamp<uint32_t>(plan.cores, 1, workload.cores);
  uint32_t team = 1;
  while (2 * team <= min<uint32_t>(min(cores, shape.max_team), plan.team)) team *= 2;
  plan.team = team;
  plan.cores = min(cores / team, shape.groups) * team;

  const uint32_t rounds = rounds_of(plan, shape.groups);
  if (rounds == 1 || plan.cores == team) plan.distribution = Distribution::block;
  const bool is_block = plan.distribution == Distribution::block;
  plan.block = is_block ? 1 : clamp<uint32_t>(plan.block, 1, rounds);
  if (plan.distribution == Distribution::on_demand) plan.block = min(plan.block, max_ticket_block);
  if (!is_block || rounds == 1 || plan.cores == team) plan.master_share = equal_share;
  plan.tile = clamp<uint32_t>(plan.tile, 1, shape.rows == shape.groups ? 1 : shape.rows);
  return plan;
}

Plan equal_blocks(const Workload& workload) {
  const Workload::Shape& shape = workload.shapes[0];
  uint32_t team = 1;
  while (2 * team <= shape.max_team && shape.groups <= workload.cores / (2 * team)) team *= 2;
  return {uint16_t(min(workload.cores / team, shape.groups) * team), uint8_t(team)};
}

}  // namespace smyle::scheduler
