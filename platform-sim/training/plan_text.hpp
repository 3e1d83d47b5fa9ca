// Plans and reasons in words, as the stats give them and as --plan takes them.
#pragma once

#include <map>
#include <string>

#include "scheduler/moves.hpp"
#include "scheduler/work_group.hpp"

namespace smyle::sim {

// Such as "cores=64 team=2 cyclic=4 tile=8". What is at its default is left out.
std::string text_of(const scheduler::Plan& plan);
std::string_view text_of(scheduler::Reason reason);
std::string text_of(const scheduler::NdRange<uint32_t>& range);

scheduler::Plan parse_plan(std::string_view text);  // Throws host::Error.

// The plans that SMYLE_PLAN gives: one for every kernel, or the last that a stats file records for
// each kernel and range. A range that it does not record gets the kernel's last.
class GivenPlans {
 public:
  explicit GivenPlans(const std::string& setting);  // Throws host::Error.

  const scheduler::Plan* find(const std::string& kernel,
                              const scheduler::NdRange<uint32_t>& range) const;

 private:
  // By kernel and range, of which an empty one stands for any.
  std::map<std::pair<std::string, std::string>, scheduler::Plan> plans_;
};

}  // namespace smyle::sim
