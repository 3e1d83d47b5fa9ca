#include "device/group_runner.hpp"

#include "device/hardware.hpp"
#include "scheduler/ndrange.hpp"

namespace smyle::device {
namespace {

// A line apart, so that teams meet at different L2 slices.
struct alignas(64) TeamBarrier : Barrier {};
TeamBarrier team_barriers[max_cores / 2];

}  // namespace

GroupRunner::GroupRunner(const LaunchBlock& launch, uint32_t team, uint32_t member,
                         uint32_t team_size)
    : launch_(launch), barrier_(nullptr), member_(member), team_size_(team_size) {
  group_.local_memory = private_base;
  group_.state = private_base + launch.local_bytes;
  group_.team = 0;
  if (team_size == 1) return;
  barrier_ = &team_barriers[team];
  group_.local_memory = team_memory_base + team * launch.local_bytes;
  group_.team = address_of(this);
  split_dimension_ = scheduler::split_dimension(launch.range);
}

void GroupRunner::place(int dimension, uint32_t id) {
  const uint32_t size = scheduler::group_extent(launch_.range, dimension, id);
  group_.id[dimension] = id;
  group_.size[dimension] = size;
  group_.first_item[dimension] = 0;
  group_.end_item[dimension] = size;
  if (team_size_ > 1 && dimension == split_dimension_) {
    group_.first_item[dimension] = size * member_ / team_size_;
    group_.end_item[dimension] = size * (member_ + 1) / team_size_;
  }
}

void GroupRunner::run(uint32_t first, uint32_t count) {
  const auto& range = launch_.range;
  const auto function = reinterpret_cast<scheduler::WorkGroupFunction<uint32_t>>(launch_.function);
  for (int dimension = 0; dimension < 3; ++dimension) {
    // A divide takes 35 cycles, and most ranges need at most one.
    const uint32_t groups = range.group_count[dimension];
    const uint32_t above = first < groups ? 0 : first / groups;
    place(dimension, above == 0 ? first : first - above * groups);
    first = above;
  }
  while (count-- != 0) {
    if (group_.first_item[split_dimension_] != group_.end_item[split_dimension_]) {
      function(launch_.arguments, &range, &group_);
    }
    // A member whose items have all returned counts as arrived at the barriers that remain.
    while (team_size_ > 1 && !meet(true)) {
    }
    for (int dimension = 0; dimension < 3 && count != 0; ++dimension) {
      const uint32_t next = group_.id[dimension] + 1;
      const bool wraps = next == range.group_count[dimension];
      place(dimension, wraps ? 0 : next);
      if (!wraps) break;
    }
  }
}

extern "C" void __smyle_team_barrier(GroupRunner* runner) { runner->meet(false); }

}  // namespace smyle::device
