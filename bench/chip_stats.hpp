#pragma once

#include <string>

namespace smyle::bench {

struct ChipLaunch {
  double cycles = 0;
  double instructions = 0;
  double data_misses = 0;  // Of the L1 caches.
};

// Reads a file that SMYLE_STATS named.
ChipLaunch mean_launch(const std::string& path);

}  // namespace smyle::bench
