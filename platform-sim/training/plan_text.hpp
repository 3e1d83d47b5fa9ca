// Plans and reasons in words, as the stats give them and as --plan takes them.
#pragma once

#include <map>
#include <string>

#include "scheduler/moves.hpp"

namespace smyle::sim {

// Such as "cores=64 team=2 cyclic=4 tile=8". What is at its default is left out.
std::string text_of(const scheduler::Plan& plan);
std::string_view text_of(scheduler::Reason reason);

scheduler::Plan parse_plan(std::string_view text);  // Throws host::Error.

// The plans that SMYLE_PLAN gives: one for every kernel, or the last that a stats file records for
// each.
class GivenPlans {
 public:
  explicit GivenPlans(const std::string& setting);  // Throws host::Error.

  const scheduler::Plan* find(std::string_view kernel) const;

 private:
  std::map<std::string, scheduler::Plan, std::less<>> by_kernel_;  // "" is every kernel.
};

}  // namespace smyle::sim
