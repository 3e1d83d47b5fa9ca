#include "tools/sweep/point_files.hpp"

#include "support/files.hpp"
#include "support/tell_user.hpp"
#include "tools/report/stats.hpp"

namespace smyle::tools {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view ending_format = "format 1\n";  // Then the failure, if any.

}  // namespace

fs::path file_of(const fs::path& folder, const Point& point, const char* extension) {
  return folder / points_folder / (point.id + extension);
}

PointResult result_of(const fs::path& folder, const Point& point, const std::string& failure) {
  if (!failure.empty()) return {failure};
  const Sums total = read_stats(file_of(folder, point, ".json")).total;
  return {"", total.count, total.cycles, total.instructions, total.seconds, total.joules};
}

void keep_point(const fs::path& folder, const Point& point) {
  replace_file(file_of(folder, point, ".end"), std::string(ending_format) + point.result->failure);
}

void forget_point(const fs::path& folder, const Point& point) {
  fs::remove(file_of(folder, point, ".end"));
}

bool recall_point(Point& point, const fs::path& folder, bool with_failed) try {
  const std::string ending =
      point.result ? "" : read_file_or_nothing(file_of(folder, point, ".end"));
  if (!ending.starts_with(ending_format) || (ending != ending_format && !with_failed)) return false;
  point.result = result_of(folder, point, ending.substr(ending_format.size()));
  return true;
} catch (const Failure& failure) {
  tell_user(fmt::format("{}; that point will run again", failure.what()));
  return false;
}

size_t recall_points(Grid& grid, const fs::path& folder, bool with_failed) {
  size_t found = 0;
  for (Point& point : grid.points) found += recall_point(point, folder, with_failed) ? 1 : 0;
  return found;
}

}  // namespace smyle::tools
