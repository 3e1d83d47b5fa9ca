// What the host leaves at launch_block_base before it powers the master core on.
#pragma once

#include "scheduler/division.hpp"
#include "scheduler/history.hpp"
#include "scheduler/work_group.hpp"

namespace smyle::device {

inline constexpr uint32_t max_argument_bytes = 32 << 10;

inline constexpr uint32_t max_trials = 64;

struct LaunchBlock {
  enum class Kind : uint32_t { kernel, bare_metal };

  // What every core reads comes first, in two lines: a thousand cores queue for each.
  Kind kind;
  uint32_t function;     // A scheduler::WorkGroupFunction, or a bare-metal program's `main`.
  uint32_t cores;        // How many the launch may use.
  uint32_t local_bytes;  // A multiple of scheduler::block_alignment.
  uint32_t trains;       // If not, the history's running plan is the one to use.
  // The master writes these before it wakes a slave, and not after.
  struct Orders {
    scheduler::Division division;
    uint8_t shape;
    uint8_t tile;
    uint8_t team_bits;   // A group is cut for 2^this cores, which run it together,
    uint8_t piece_bits;  // or else into 2^this pieces, which are dealt as if they were groups.
    uint8_t cut_dimension;
  } orders;
  scheduler::NdRange<uint32_t> ranges[scheduler::max_shapes];

  struct BareMetal {
    uint32_t argument_count;
    uint32_t arguments;
    uint32_t heap;
    uint32_t heap_bytes;
    // For a `main` that runs once. The counters start again with each launch that it makes.
    uint32_t cores_for_launches;
    uint64_t earlier_cycles;
  } bare_metal;

  scheduler::Setup setup;
  // The master brings it up to date. A settled launch reads one line of it.
  alignas(64) scheduler::History history;

  // The master's account of the slices that it measured.
  uint32_t trial_count;
  struct Trial {
    scheduler::Plan plan;
    scheduler::Reason reason;
    bool leads;
    uint32_t groups;
    uint64_t cycles;
    uint64_t energy;
  } trials[max_trials];

  alignas(scheduler::block_alignment) uint8_t arguments[max_argument_bytes];
};

}  // namespace smyle::device
