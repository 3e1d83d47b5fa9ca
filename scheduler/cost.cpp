#include "scheduler/cost.hpp"

namespace smyle::scheduler {

Cost cost_of(const Objective& objective, Log time, Log energy) {
  using Goal = Objective::Goal;
  const Log goal =
      (objective.goal == Goal::energy ? 0 : time) + (objective.goal == Goal::time ? 0 : energy);
  if (objective.bound == 0) [[likely]]
    return {0, goal};
  return {excess(objective.bounds_energy() ? energy : time, log_of(objective.bound)), goal};
}

}  // namespace smyle::scheduler
