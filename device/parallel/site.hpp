// What the parallelizer, the firmware and the simulator share about a program whose `main` runs
// once, and launches its loops and task graphs. All addresses are the chip's.
#pragma once

#include <stdint.h>

namespace smyle::device {

// A launch costs about half this many cycles, so less work is not offered to the firmware.
inline constexpr uint32_t least_work = 12'000;

inline constexpr uint32_t most_partial_results = 512;
inline constexpr uint32_t most_distances = 4;
inline constexpr uint32_t most_tasks = 64;
inline constexpr uint32_t most_task_cores = 16;

// A loop's body runs the iterations [first, end), counted from zero, and folds its reductions into
// the partial result `part`. A graph's runs the task `first`, and gives the arm that a branch took.
using Body = uint32_t (*)(void* frame, uint32_t first, uint32_t end, uint32_t part);

// A macro-task. A graph's table lists them by priority, which puts each after all that it needs.
struct Task {
  static constexpr uint8_t no_branch = 0xff;

  uint64_t needs;  // By number. Each must have ended, or be known never to run.
  uint8_t number;
  uint8_t core;    // In a static schedule.
  uint8_t branch;  // It runs only if this task takes `arm`.
  uint8_t arm;
  uint32_t padding;
};

// A loop or a graph, in the program's data.
struct Site {
  enum class Kind : uint32_t {
    do_all,
    uneven,     // A do-all loop whose iterations grow or shrink.
    chains,     // An iteration depends only on those a multiple of distances[0] before it.
    do_across,  // An iteration waits for those at its distances.
    static_tasks,
    dynamic_tasks,
  };
  static constexpr uint32_t whole_iteration = 1U << 30;

  Kind kind;
  uint32_t kernel;  // A scheduler::WorkGroupFunction that calls __smyle_run_group.
  uint32_t body;
  uint32_t most_groups;
  uint32_t distances[most_distances];  // Zero ends them.
  // How many steps of their inner loop those iterations must stay ahead, or whole_iteration.
  uint32_t lag;
  uint32_t tasks;

  // The firmware's own. After a launch that did not pay, it declines the next few like it.
  uint32_t unpaid_work;
  uint32_t patience;
  uint32_t refusals_left;
};

// What `main` leaves on its stack as it suspends itself.
struct LaunchRequest {
  uint32_t kernel;
  uint32_t groups;
  uint32_t groups_wait;  // On each other, so each needs a core of its own.
  uint32_t heap_bytes;   // In use.
  // The launch's counters, for when `main` goes on.
  uint64_t cycles;
  uint64_t instructions;
  uint32_t cores;
};

}  // namespace smyle::device
