// Turns a plan into the groups that each team runs.
#pragma once

#include "scheduler/arithmetic.hpp"
#include "scheduler/plan.hpp"

namespace smyle::scheduler {

// A launch's groups under one plan. The master does the dividing, once.
struct Division {
  Division() = default;
  Division(const Plan& plan, uint32_t group_count);

  Distribution distribution = Distribution::block;
  uint16_t teams = 1;
  uint32_t groups = 0;
  uint32_t block = 0;  // In the block distribution, the master's.
  // The other teams' blocks there.
  uint32_t each = 0;
  uint32_t with_one_more = 0;
};

// What a team gets when it asks for groups on demand. The last two steer a running launch.
struct Ticket {
  uint32_t first;  // All the groups asked for before.
  uint16_t block;  // How many to ask for next.
  uint16_t teams;  // A team with this number or a higher one asks no more.
};

// Calls run(first, count) for each of a team's blocks. take(count) gives a Ticket, and adds the
// count to the next one's `first`, atomically among the teams.
[[gnu::always_inline]] inline void deal(const Division& division, uint32_t team, auto take,
                                        auto run) {
  uint32_t block = division.block;
  for (uint32_t round = 0, dealt = 0;;) {
    uint32_t first = 0;
    uint32_t count = block;
    bool is_last = true;
    if (division.distribution == Distribution::on_demand) {
      const Ticket ticket = take(block);
      first = ticket.first;
      block = ticket.block;
      is_last = team >= ticket.teams;
    } else if (division.distribution != Distribution::block) [[unlikely]] {
      const bool is_mirrored =
          division.distribution == Distribution::tree && __builtin_parity(round++);
      first = dealt + block * (is_mirrored ? division.teams - 1 - team : team);
      is_last = division.groups - dealt <= block * division.teams;
      dealt += block * division.teams;
    } else if (team != 0) {
      first = block + (team - 1) * division.each + min(team - 1, division.with_one_more);
      count = division.each + (team <= division.with_one_more);
    }
    if (first >= division.groups) return;
    run(first, min(count, division.groups - first));
    if (is_last) return;
  }
}

struct GroupPlace {
  uint32_t column;
  uint32_t row;  // Counting through the second dimension, and then the third.
};

// Where the group with this number lies, among `rows` rows of `columns`.
inline GroupPlace place_of(uint32_t number, uint32_t columns, uint32_t rows, uint32_t tile) {
  const uint32_t row = number / columns;
  if (tile == 1) [[likely]]
    return {number - row * columns, row};
  const uint32_t top = row / tile * tile;
  const uint32_t height = min(tile, rows - top);
  const uint32_t within = number - top * columns;
  return {within / height, top + within % height};
}

}  // namespace smyle::scheduler
