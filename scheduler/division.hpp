// Turns a plan into the groups that each team runs.
#pragma once

#include "scheduler/arithmetic.hpp"
#include "scheduler/plan.hpp"

namespace smyle::scheduler {

// Some consecutive groups of a launch, under one plan. The master does the dividing, once.
struct Slice {
  Slice() = default;
  Slice(const Plan& how, uint32_t first_group, uint32_t group_count);

  Plan plan;
  uint32_t first = 0;
  uint32_t count = 0;
  uint32_t teams = 1;
  uint32_t blocks = 0;
  // The block distribution.
  uint32_t masters = 0;
  uint32_t each = 0;
  uint32_t with_one_more = 0;
};

// Calls run(first, count) for each of a team's blocks. take_ticket() counts up from zero,
// atomically among the slice's teams.
void deal(const Slice& slice, uint32_t team, auto take_ticket, auto run) {
  const Distribution distribution = slice.plan.distribution;
  for (uint32_t round = 0, number = team;;) {
    uint32_t start = 0;
    uint32_t count = slice.masters;
    if (distribution != Distribution::block) {
      if (number >= slice.blocks) return;
      start = number * slice.plan.block;
      count = min(slice.plan.block, slice.count - start);
    } else if (team != 0) {
      start = slice.masters + (team - 1) * slice.each + min(team - 1, slice.with_one_more);
      count = slice.each + (team <= slice.with_one_more);
    }
    if (count != 0) run(slice.first + start, count);

    if (distribution == Distribution::block) return;
    uint32_t passed = 0;
    uint32_t place = team;
    if (distribution == Distribution::on_demand) {
      passed = slice.teams;
      place = take_ticket();
    } else {
      if (slice.blocks - round * slice.teams <= slice.teams) return;
      passed = ++round * slice.teams;
      if (distribution == Distribution::tree && __builtin_parity(round)) {
        place = slice.teams - 1 - team;
      }
    }
    if (place >= excess(slice.blocks, passed)) return;
    number = passed + place;
  }
}

struct GroupPlace {
  uint32_t column;
  uint32_t row;  // Counting through the second dimension, and then the third.
};

// Where the group with this number lies, among `rows` rows of `columns`.
inline GroupPlace place_of(uint32_t number, uint32_t columns, uint32_t rows, uint32_t tile) {
  // The chip takes 35 cycles to divide, and most launches need not.
  if (rows == 1) [[likely]]
    return {number, 0};
  const uint32_t row = number / columns;
  if (tile == 1) [[likely]]
    return {number - row * columns, row};
  const uint32_t top = row / tile * tile;
  const uint32_t height = min(tile, rows - top);
  const uint32_t within = number - top * columns;
  return {within / height, top + within % height};
}

}  // namespace smyle::scheduler
