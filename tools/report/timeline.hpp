#pragma once

#include "tools/report/html.hpp"
#include "tools/report/stats.hpp"

namespace smyle::tools {

// Each launch as a box over its cores and its time. Processes follow one another.
Html timeline_chart(const Stats& stats);

}  // namespace smyle::tools
