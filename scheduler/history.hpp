#pragma once

#include "scheduler/moves.hpp"

namespace smyle::scheduler {

// What the trainer has learnt about launches of one kernel, shape and objective. The device keeps
// it between them, and fills in `last` as each ends.
struct History {
  enum class Stage : uint32_t { untried, guessed, searching, settled };

  // All that a settled launch reads.
  Stage stage = Stage::untried;
  uint32_t launches_to_recheck = 0;
  uint64_t least_cycles = 0;  // A launch outside this range has drifted.
  uint64_t most_cycles = 0;
  Plan running;  // The last launch's.
  Reason reason = Reason::first_guess;
  Measurement last;

  // The counters as the last launch's work began. The trainer's own time is no plan's fault.
  uint64_t planning_cycles = 0;
  uint64_t planning_energy = 0;

  Observation best;
  Cost best_cost;
  MoveSet tried = 0;
  uint32_t trials = 0;
  Log regret = 0;  // What the search has cost over staying with its first plan, in one launch's.
  Log reference = 0;
  uint64_t usual_instructions = 0;
  uint32_t work_varies = false;  // From launch to launch, so costs compare for each instruction.

  // A noisy device's plan is judged by several launches.
  uint32_t samples = 0;
  uint64_t sampled_cycles[4] = {};
};

}  // namespace smyle::scheduler
