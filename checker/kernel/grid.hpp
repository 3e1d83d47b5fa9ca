// Numbers a launch's work-items from 1, group by group, and names them in reports.
#pragma once

#include <string>

#include "host/backend.hpp"
#include "scheduler/work_group.hpp"

namespace smyle::checker {

class Grid {
 public:
  explicit Grid(const host::Launch& launch);  // Throws host::Error if it is too large.

  const scheduler::NdRange<uint64_t>& range() const { return range_; }
  uint32_t groups() const { return groups_; }
  uint32_t stride() const { return stride_; }  // From one group's first number to the next's.

  scheduler::WorkGroup<uint64_t> group(uint32_t index) const;

  // Such as "work-item (5, 0) in group (1, 0)", with its global id.
  std::string name(uint32_t thread) const;

 private:
  scheduler::NdRange<uint64_t> range_;
  uint32_t groups_;
  uint32_t stride_;
};

}  // namespace smyle::checker
