#pragma once

#include "tools/report/html.hpp"
#include "tools/report/stats.hpp"

namespace smyle::tools {

// A kernel's source, with the cycles and misses of each line. Empty if none were recorded.
Html source_listing(const Stats& stats, const KernelStats& kernel);

}  // namespace smyle::tools
