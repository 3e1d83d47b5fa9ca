// What the host leaves at launch_block_base before it powers the master core on.
#pragma once

#include "scheduler/work_group.hpp"

namespace smyle::device {

inline constexpr uint32_t max_argument_bytes = 32 << 10;

struct LaunchBlock {
  enum class Kind : uint32_t { kernel, bare_metal };

  Kind kind;
  uint32_t function;  // A scheduler::WorkGroupFunction, or a bare-metal program's `main`.
  uint32_t cores;     // How many the launch may use.
  uint32_t cores_per_cluster;
  uint32_t exact_cores;  // Nonzero if the user asked for all of `cores`, in equal blocks.
  uint32_t max_team;     // How many cores may share a work-group.
  uint32_t local_bytes;  // A multiple of scheduler::block_alignment.
  scheduler::NdRange<uint32_t> range;

  struct BareMetal {
    uint32_t argument_count;
    uint32_t arguments;
    uint32_t heap;
    uint32_t heap_bytes;
  } bare_metal;

  uint32_t cores_used;  // The master's answer: those that ran most groups.

  alignas(scheduler::block_alignment) uint8_t arguments[max_argument_bytes];
};

}  // namespace smyle::device
