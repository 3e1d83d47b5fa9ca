#include "scheduler/division.hpp"

namespace smyle::scheduler {

Slice::Slice(const Plan& how, uint32_t first_group, uint32_t group_count)
    : plan(how), first(first_group), count(group_count), teams(how.cores / how.team) {
  if (plan.distribution != Distribution::block) {
    blocks = (count - 1) / plan.block + 1;
    return;
  }
  masters =
      plan.master_share == equal_share || teams == 1
          ? (count - 1) / teams + 1
          : uint64_t{count} * plan.master_share / (equal_share * (teams - 1) + plan.master_share);
  if (teams == 1) return;
  each = (count - masters) / (teams - 1);
  with_one_more = (count - masters) % (teams - 1);
}

}  // namespace smyle::scheduler
