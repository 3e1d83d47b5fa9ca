#pragma once

#include "tools/report/stats.hpp"

namespace smyle::tools {

std::string run_page(const Stats& stats);
std::string comparison_page(const Stats& before, const Stats& after);

// What both pages say of a run's chip.
std::string chip_line(const Stats& stats);

}  // namespace smyle::tools
