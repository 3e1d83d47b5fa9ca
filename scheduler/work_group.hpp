// How a device calls compiled kernels. The compiler, the firmware and the CPU device share this.
// Word is the kernel's size_t and pointer width: uint32_t on the chip, uint64_t on the CPU.
#pragma once

#include <stdint.h>

namespace smyle::scheduler {

// Unused dimensions have an offset of 0 and sizes of 1.
template <typename Word>
struct NdRange {
  Word dimensions;
  Word global_offset[3];
  Word global_size[3];
  Word local_size[3];  // As enqueued.
  Word group_count[3];
};

template <typename Word>
struct WorkGroup {
  Word id[3];
  Word size[3];  // Less than the enqueued size at the far edge of a non-uniform range.
  // The box of local ids that this call runs: never empty, and the whole group unless in a team.
  Word first_item[3];
  Word end_item[3];
  // The kernel's own local variables, then its local arguments. A team shares it.
  Word local_memory;
  // The caller's own scratch for values that live across barriers: KernelInfo::state_bytes().
  Word state;
  // Nonzero when several cores share the group. The kernel then passes it to
  // __smyle_team_barrier(team) at each barrier.
  Word team;
};

// The argument block, local memory and state all start on this boundary, which suits a long16.
inline constexpr uint32_t block_alignment = 128;

template <typename Word>
using WorkGroupFunction = void (*)(const void* arguments, const NdRange<Word>* range,
                                   const WorkGroup<Word>* group);

}  // namespace smyle::scheduler
