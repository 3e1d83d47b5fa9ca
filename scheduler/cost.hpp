// What the trainer measures, and what it aims at.
#pragma once

#include "scheduler/arithmetic.hpp"

namespace smyle::scheduler {

// Counters over some work. All but the first and the last three are summed over cores. A device
// that lacks one leaves it zero.
struct Measurement {
  uint64_t cycles = 0;
  uint64_t instructions = 0;  // Or any other measure of the work done.
  uint64_t execution = 0;     // The cycles of instructions, with pipeline and multiplier stalls.
  uint64_t stalls = 0;        // On memory.
  uint64_t waiting = 0;
  uint64_t l2_trips = 0;  // L1 misses and shared operations.
  uint64_t dram_reads = 0;
  uint64_t dram_activations = 0;
  uint64_t energy = 0;  // In femtojoules, of the objective's component.

  static constexpr uint32_t counters = 9;
  uint64_t& operator[](uint32_t counter) { return reinterpret_cast<uint64_t*>(this)[counter]; }
};
static_assert(sizeof(Measurement) == Measurement::counters * sizeof(uint64_t));

struct Objective {
  enum class Goal : uint32_t { time, energy, energy_delay };

  Goal goal = Goal::time;
  uint32_t component = 0;  // Zero for all energy; otherwise the device's own number for a part.
  // On each launch: its energy if the goal is time, and otherwise its cycles. Zero for none.
  uint64_t bound = 0;

  bool is_time_alone() const { return goal == Goal::time && bound == 0; }
};

// Lower is better.
struct Cost {
  Log overrun = 0;  // How far it passes the bound. This counts before all else.
  Log goal = 0;

  // How much better this is than another: of the overrun if they differ in it, else of the goal.
  Log gain_over(const Cost& other) const {
    return overrun != other.overrun ? other.overrun - overrun : other.goal - goal;
  }
};

// The cost of a launch that is `scale` times the work that took these cycles and this energy.
Cost cost_of(const Objective& objective, uint64_t cycles, uint64_t energy, Log scale);

}  // namespace smyle::scheduler
