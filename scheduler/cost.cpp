#include "scheduler/cost.hpp"

namespace smyle::scheduler {

Cost cost_of(const Objective& objective, uint64_t cycles, uint64_t energy, Log scale) {
  using Goal = Objective::Goal;
  const Log time_log = log_of(cycles) + scale;
  if (objective.is_time_alone()) return {0, time_log};
  const Log energy_log = log_of(energy) + scale;
  const Log bounded = objective.goal == Goal::time ? energy_log : time_log;
  return {objective.bound == 0 ? 0 : max(bounded - log_of(objective.bound), 0),
          objective.goal == Goal::time           ? time_log
          : objective.goal == Goal::energy_delay ? time_log + energy_log
                                                 : energy_log};
}

}  // namespace smyle::scheduler
