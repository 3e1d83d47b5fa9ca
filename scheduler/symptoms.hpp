// What the counters say of some work, as shares of its time and of its energy.
#pragma once

#include "scheduler/setup.hpp"

namespace smyle::scheduler {

// Some groups that ran under a plan.
struct Observation {
  Plan plan;
  uint32_t groups = 0;
  Measurement measured;
  bool is_whole_launch = true;  // Or else a stretch in which no core started or stopped.
};

struct Symptoms {
  Symptoms(const Setup& setup, const Observation& seen);

  Share of_time(uint32_t cycles) const { return share_of(log_of(cycles) - logs.cycles); }

  // Then a larger block would lift the limit.
  bool waits_for_tickets() const { return busiest < tickets + tickets / 2; }

  const Observation& observation;
  Counters<Log> logs;
  Log groups;
  Log core_time;  // The cycles of all the plan's cores.

  // Of the mean core's time.
  Share executing;
  Share stalled;
  Share waiting;
  Share queueing;  // The stalls beyond what the same trips would take on an idle chip.
  Share waking = 0;
  Share starting = 0;  // Filling its caches,
  Share crowding = 0;  // and queueing to do so with the others. This is not in `queueing`.
  Share idle;          // Finished early, or never had work.

  // Of the time.
  Share busiest;      // For the busiest shared part.
  Share tickets = 0;  // For the slice that hands them out.

  // Of the energy.
  Share idle_energy;   // What the chip would take with every core off.
  Share core_energy;   // What the cores would take if they only stalled, all the time.
  Share start_energy;  // What it takes to start them.
  Share row_energy;    // Opening DRAM rows.
};

}  // namespace smyle::scheduler
