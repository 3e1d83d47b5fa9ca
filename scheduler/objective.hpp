#pragma once

#include <stdint.h>

namespace smyle::scheduler {

// What the trainer aims at.
struct Objective {
  enum class Goal : uint32_t { time, energy, energy_delay };

  Goal goal = Goal::time;
  uint32_t component = 0;  // Zero for all energy; otherwise the device's own number for a part.
  // On each launch: its energy if the goal is time, and otherwise its cycles. Zero for none.
  uint64_t bound = 0;

  // A bound is on what the goal leaves out.
  bool bounds_energy() const { return goal == Goal::time; }
  bool is_time_alone() const { return goal == Goal::time && bound == 0; }
};

}  // namespace smyle::scheduler
