#pragma once

#include "device/barrier.hpp"
#include "device/launch_block.hpp"

namespace smyle::device {

// One core's part in running work-groups, alone or as a member of a team.
class GroupRunner {
 public:
  GroupRunner(const LaunchBlock& launch, const scheduler::Plan& plan, uint32_t team,
              uint32_t member);

  // Runs `count` groups from `first`, numbered as scheduler::place_of() has them.
  void run(uint32_t first, uint32_t count);

  // What the kernel calls at a barrier.
  bool meet(bool finished) { return barrier_->arrive(team_size_, finished); }

 private:
  void place(int dimension, uint32_t id);
  void go_to(uint32_t number);

  const LaunchBlock& launch_;
  const scheduler::NdRange<uint32_t>& range_;
  Barrier* barrier_ = nullptr;
  uint32_t tile_;
  uint32_t member_;
  uint32_t team_size_;
  int split_dimension_ = 0;
  scheduler::WorkGroup<uint32_t> group_;
};

}  // namespace smyle::device
