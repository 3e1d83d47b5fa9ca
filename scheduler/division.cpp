#include "scheduler/division.hpp"

namespace smyle::scheduler {

Division::Division(const Plan& plan, uint32_t group_count)
    : distribution(plan.distribution),
      teams(plan.cores / plan.team),
      groups(group_count),
      block(plan.block) {
  if (distribution != Distribution::block) return;
  const uint32_t others = teams - 1;
  if (plan.master_share == equal_share || others == 0) [[likely]] {
    block = (groups - 1) / teams + 1;
  } else {
    block = uint64_t{groups} * plan.master_share / (equal_share * others + plan.master_share);
  }
  if (others == 0) return;
  each = (groups - block) / others;
  with_one_more = (groups - block) % others;
}

}  // namespace smyle::scheduler
