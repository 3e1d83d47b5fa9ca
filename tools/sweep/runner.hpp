#pragma once

#include <filesystem>

#include "tools/sweep/grid.hpp"

namespace smyle::tools {

// Each point leaves ID.json, its stats; ID.log, its output; and last ID.end, how it ended.
inline constexpr const char* points_folder = "points";

// Gives points the results that an earlier sweep left in `folder`. Returns how many it found.
size_t recall_points(Grid& grid, const std::filesystem::path& folder, bool with_failed);

// Runs each point that has no result, `jobs` at a time. Returns the signal that stopped it, or
// zero.
int run_points(Grid& grid, const std::filesystem::path& folder, size_t jobs);

}  // namespace smyle::tools
