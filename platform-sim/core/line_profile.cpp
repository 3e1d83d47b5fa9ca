#include "platform-sim/core/line_profile.hpp"

#include <algorithm>

namespace smyle::sim {

int64_t* LineProfile::cycles_of(uint32_t core) {
  constexpr size_t padding = 8;  // Cores on two host threads must not share a cache line.
  if (core >= cycles_by_core_.size()) cycles_by_core_.resize(core + 1);
  cycles_by_core_[core].resize(costs_.size() + padding);
  return cycles_by_core_[core].data();
}

std::vector<LineCost> LineProfile::costs() const {
  std::vector<LineCost> costs = costs_;
  for (const std::vector<int64_t>& cycles : cycles_by_core_) {
    for (size_t line = 0; line < std::min(costs.size(), cycles.size()); ++line) {
      // A line is short of cycles if its call led back into the program, and then never returned.
      costs[line].cycles += std::max<int64_t>(cycles[line], 0);
    }
  }
  for (LineCost& cost : costs) cost.cycles += cost.stalls;
  std::erase_if(costs, [](const LineCost& cost) { return cost.line == 0 || cost.cycles == 0; });
  return costs;
}

}  // namespace smyle::sim
