#include "checker/kernel/grid.hpp"

#include <algorithm>

#include "host/error.hpp"
#include "scheduler/ndrange.hpp"

namespace smyle::checker {

Grid::Grid(const host::Launch& launch) : range_{launch.dimensions} {
  std::ranges::copy(launch.global_offset, range_.global_offset);
  std::ranges::copy(launch.global_size, range_.global_size);
  if (launch.local_size) {
    scheduler::set_group_size(range_, launch.local_size->data());
  } else {
    // Any size must work, and this one tries both what groups share and what they do not.
    constexpr uint64_t usual_items = 256;
    scheduler::choose_group_size<uint64_t>(range_, std::min(usual_items, launch.max_group_items),
                                           2);
  }
  stride_ = range_.local_size[0] * range_.local_size[1] * range_.local_size[2];
  if (scheduler::group_total(range_) > (UINT32_MAX - 1) / stride_) {
    throw host::Error(CL_INVALID_GLOBAL_WORK_SIZE,
                      "the checker runs under 2^32 work-items at once");
  }
  groups_ = scheduler::group_total(range_);
}

scheduler::WorkGroup<uint64_t> Grid::group(uint32_t index) const {
  scheduler::WorkGroup<uint64_t> group{};
  for (int axis = 0; axis < 3; ++axis) {
    group.id[axis] = index % range_.group_count[axis];
    group.size[axis] = scheduler::group_extent(range_, axis, group.id[axis]);
    index /= range_.group_count[axis];
  }
  return group;
}

std::string Grid::name(uint32_t thread) const {
  const scheduler::WorkGroup<uint64_t> shape = group((thread - 1) / stride_);
  uint64_t rest = (thread - 1) % stride_;
  std::string item_id, group_id;
  for (uint64_t axis = 0; axis < range_.dimensions; ++axis) {
    const uint64_t first = range_.global_offset[axis] + shape.id[axis] * range_.local_size[axis];
    item_id += fmt::format("{}{}", axis == 0 ? "" : ", ", first + rest % shape.size[axis]);
    group_id += fmt::format("{}{}", axis == 0 ? "" : ", ", shape.id[axis]);
    rest /= shape.size[axis];
  }
  if (range_.dimensions == 1) return fmt::format("work-item {} in group {}", item_id, group_id);
  return fmt::format("work-item ({}) in group ({})", item_id, group_id);
}

}  // namespace smyle::checker
