// Training on a first launch's own work-groups, which settles its core count.
#pragma once

#include "scheduler/trainer.hpp"

namespace smyle::scheduler {

// Each trial ends with cores waiting for the slowest, so a launch needs many rounds to repay that.
bool is_long_enough_to_train(const Setup& setup, const Plan& plan);

// Starts from `plan`, and gives the groups that are left, under the best plan.
Slice train_within_launch(const Setup& setup, const Plan& plan, Runner& runner);

}  // namespace smyle::scheduler
