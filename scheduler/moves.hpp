// The steps by which the search climbs from its best plan to a neighbour.
#pragma once

#include "scheduler/symptoms.hpp"

namespace smyle::scheduler {

// Why a plan ran. Those before `first_guess` are the moves.
enum class Reason : uint8_t {
  predicted_cores,
  fewer_cores,
  more_cores,
  equal_blocks,
  on_demand,
  neighbours_together,
  mirrored_blocks,
  smaller_blocks,
  larger_blocks,
  taller_tiles,
  larger_teams,
  smaller_teams,
  master_share,
  next_group_size,

  first_guess,
  ladder,
  reference,
  best_so_far,
  settled,
  unstable,
  given,
};

using MoveSet = uint32_t;
constexpr MoveSet just(Reason move) { return MoveSet{1} << uint32_t(move); }

struct Proposal {
  Plan plan;
  Reason reason = Reason::settled;
  Share promise = 0;
};

// The move from the observed plan that promises most, if one that is not among `tried` promises at
// least so much.
Proposal best_move(const Setup& setup, const Symptoms& seen, MoveSet tried, Share least_promise);

// The moves that are pointless once this one has won, since they would undo it.
MoveSet undoing(Reason move);

}  // namespace smyle::scheduler
