#pragma once

#include "tools/report/stats.hpp"

namespace smyle::tools {

// A run's launches in Chrome's JSON trace format, which Perfetto opens.
std::string trace_of(const Stats& stats);

}  // namespace smyle::tools
