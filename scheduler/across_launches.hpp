// Training across repeats of a launch: each runs whole under one plan, and the search climbs from
// the best so far.
#pragma once

#include "scheduler/history.hpp"

namespace smyle::scheduler {

// Sets the plan that runs next, and its reason.
void learn_from_last_launch(const Setup& setup, History& history);

}  // namespace smyle::scheduler
