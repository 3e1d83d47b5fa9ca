#include "device/group_runner.hpp"

#include "device/hardware.hpp"
#include "scheduler/division.hpp"
#include "scheduler/ndrange.hpp"

namespace smyle::device {
namespace {

// A line apart, so that teams meet at different L2 slices.
struct alignas(64) TeamBarrier : Barrier {};
TeamBarrier team_barriers[max_cores / 2];

}  // namespace

GroupRunner::GroupRunner(const LaunchBlock& launch, const scheduler::Plan& plan, uint32_t team,
                         uint32_t member)
    : launch_(launch),
      range_(launch.ranges[plan.shape]),
      tile_(plan.tile),
      member_(member),
      team_size_(plan.team) {
  group_.local_memory = private_base;
  group_.state = private_base + launch.local_bytes;
  group_.team = 0;
  if (team_size_ == 1) [[likely]]
    return;
  barrier_ = &team_barriers[team];
  group_.local_memory = team_memory_base + team * launch.local_bytes;
  group_.team = address_of(this);
  split_dimension_ = scheduler::split_dimension(range_);
}

void GroupRunner::place(int dimension, uint32_t id) {
  const uint32_t size = scheduler::group_extent(range_, dimension, id);
  group_.id[dimension] = id;
  group_.size[dimension] = size;
  group_.first_item[dimension] = 0;
  group_.end_item[dimension] = size;
  if (team_size_ > 1 && dimension == split_dimension_) [[unlikely]] {
    group_.first_item[dimension] = size * member_ / team_size_;
    group_.end_item[dimension] = size * (member_ + 1) / team_size_;
  }
}

void GroupRunner::go_to(uint32_t number) {
  const uint32_t* counts = range_.group_count;
  const uint32_t rows = counts[2] == 1 ? counts[1] : counts[1] * counts[2];
  const auto [column, row] = scheduler::place_of(number, counts[0], rows, tile_);
  place(0, column);
  uint32_t layer = 0;
  if (row >= counts[1]) [[unlikely]]
    layer = row / counts[1];
  place(1, layer == 0 ? row : row - layer * counts[1]);
  place(2, layer);
}

void GroupRunner::run(uint32_t first, uint32_t count) {
  const auto function = reinterpret_cast<scheduler::WorkGroupFunction<uint32_t>>(launch_.function);
  for (go_to(first);;) {
    if (group_.first_item[split_dimension_] != group_.end_item[split_dimension_]) {
      function(launch_.arguments, &range_, &group_);
    }
    // A member whose items have all returned counts as arrived at the barriers that remain.
    while (team_size_ > 1 && !meet(true)) [[unlikely]] {
    }
    if (--count == 0) return;
    ++first;
    if (tile_ == 1 && group_.id[0] + 1 != range_.group_count[0]) {
      place(0, group_.id[0] + 1);
    } else {
      go_to(first);
    }
  }
}

extern "C" void __smyle_team_barrier(GroupRunner* runner) { runner->meet(false); }

}  // namespace smyle::device
