#pragma once

#include <filesystem>

#include "tools/status_line.hpp"
#include "tools/sweep/grid.hpp"

namespace smyle::tools {

// Each point leaves ID.json, its stats; ID.log, its output; and last ID.end, how it ended.
inline constexpr const char* points_folder = "points";

// Gives points the results that an earlier sweep left in `folder`. Returns how many it found.
size_t recall_points(Grid& grid, const std::filesystem::path& folder, bool with_failed);
bool recall_point(Point& point, const std::filesystem::path& folder, bool with_failed);
void forget_point(const std::filesystem::path& folder, const Point& point);

// Tells the user of each point as it ends.
class Progress {
 public:
  Progress(const Grid& grid, std::filesystem::path folder);

  void show();
  void tell(const Point& point);

 private:
  const Grid& grid_;
  std::filesystem::path folder_;
  StatusLine status_;
  size_t finished_ = 0;
};

// Runs each point that has no result, `jobs` at a time. Returns the signal that stopped it, or
// zero. A point that fails is not recorded if a signal follows within `grace_milliseconds`.
int run_points(Grid& grid, const std::filesystem::path& folder, size_t jobs,
               int grace_milliseconds = 0);

}  // namespace smyle::tools
