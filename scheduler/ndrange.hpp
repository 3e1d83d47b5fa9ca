// Arithmetic on the shape of a launch.
#pragma once

#include "scheduler/work_group.hpp"

namespace smyle::scheduler {

template <typename Word>
constexpr Word group_total(const NdRange<Word>& range) {
  return range.group_count[0] * range.group_count[1] * range.group_count[2];
}

// The size of the group `id` along one dimension.
template <typename Word>
constexpr Word group_extent(const NdRange<Word>& range, int dimension, Word id) {
  const Word enqueued = range.local_size[dimension];
  return id + 1 != range.group_count[dimension] ? enqueued
                                                : range.global_size[dimension] - id * enqueued;
}

// The dimension along which a team divides a group: the longest, and the outermost of equals.
template <typename Word>
constexpr int split_dimension(const NdRange<Word>& range) {
  int longest = 0;
  for (int dimension = 1; dimension < 3; ++dimension) {
    if (range.local_size[dimension] >= range.local_size[longest]) longest = dimension;
  }
  return longest;
}

template <typename Word>
constexpr void set_group_size(NdRange<Word>& range, const uint64_t* size) {
  for (int dimension = 0; dimension < 3; ++dimension) {
    range.local_size[dimension] = Word(size[dimension]);
    range.group_count[dimension] = (range.global_size[dimension] - 1) / size[dimension] + 1;
  }
}

// Fills in the sizes and counts of groups for a range whose program names no size. Each size
// divides the range. Groups are as large as leaves `wanted_groups` of them, up to `max_items`,
// and `longest_row` in x.
template <typename Word>
constexpr void choose_group_size(NdRange<Word>& range, Word max_items, Word wanted_groups,
                                 Word longest_row = ~Word{0}) {
  uint64_t items = 1;
  for (const Word size : range.global_size) items *= size;
  const uint64_t share = items / wanted_groups;
  Word room = share == 0 ? 1 : share < max_items ? Word(share) : max_items;
  for (int dimension = 0; dimension < 3; ++dimension) {
    const Word extent = range.global_size[dimension];
    Word size = room < extent ? room : extent;
    if (dimension == 0 && size > longest_row) size = longest_row;
    while (extent % size != 0) --size;
    range.local_size[dimension] = size;
    range.group_count[dimension] = extent / size;
    room /= size;
  }
}

}  // namespace smyle::scheduler
