#include "conformance/runner/journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <stdexcept>

namespace smyle::conformance {
namespace {

constexpr std::string_view heading = "smyle-conformance results, format 1";

std::string cell(const std::string& text) {
  std::string escaped;
  for (const char character : text) {
    if (std::string_view("\\`*<[|").find(character) != std::string_view::npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

}  // namespace

Journal::Journal(const std::string& path) : path_(path), file_(path, std::ios::app) {
  if (!file_) throw std::runtime_error(fmt::format("cannot write {}", path));
  std::ifstream earlier(path);
  std::string line;
  if (!std::getline(earlier, line)) {
    file_ << heading << std::flush;
    return;
  }
  if (line.substr(0, line.find('\r')) != heading)
    throw std::runtime_error(fmt::format("{} does not begin with \"{}\"", path, heading));
  while (std::getline(earlier, line)) read_line(line);
}

// A line that was cut short lacks its outcome, so its test runs again.
void Journal::read_line(const std::string& line) {
  Key key;
  double seconds = 0;
  std::string outcome;
  std::istringstream(line) >> std::quoted(key.suite) >> std::quoted(key.mode) >>
      std::quoted(key.test) >> seconds >> outcome;
  const auto* name = std::ranges::find(outcome_names, outcome);
  if (name != outcome_names.end())
    results_[key] = {static_cast<Outcome>(name - outcome_names.begin()), seconds};
}

std::optional<Result> Journal::find(const Key& key) const {
  const auto found = results_.find(key);
  return found == results_.end() ? std::nullopt : std::optional(found->second);
}

void Journal::record(const Key& key, Result result) {
  results_[key] = result;
  file_ << '\n'
        << std::quoted(key.suite) << ' ' << std::quoted(key.mode) << ' ' << std::quoted(key.test)
        << ' ' << result.seconds << ' ' << outcome_names[static_cast<size_t>(result.outcome)]
        << std::flush;
  if (!file_) throw std::runtime_error(fmt::format("cannot write {}", path_));
}

std::string Journal::table() const {
  struct Row {
    std::array<size_t, outcome_names.size()> counts{};
    double seconds = 0;
  };
  std::map<std::pair<std::string, std::string>, Row> rows;
  std::string problems;
  for (const auto& [key, result] : results_) {
    const auto outcome = static_cast<size_t>(result.outcome);
    Row& row = rows[{key.suite, key.mode}];
    ++row.counts[outcome];
    row.seconds += result.seconds;
    if (!is_good(result.outcome))
      problems += fmt::format("- {}: {} {} ({})\n", outcome_names[outcome], cell(key.suite),
                              cell(key.test), cell(key.mode));
  }
  std::string text = "| suite | mode |";
  for (const auto name : outcome_names) text += fmt::format(" {} |", name);
  text += " seconds |\n|---|---|--:|--:|--:|--:|--:|--:|\n";
  for (const auto& [label, row] : rows) {
    text += fmt::format("| {} | {} |", cell(label.first), cell(label.second));
    for (const size_t count : row.counts) text += fmt::format(" {} |", count);
    text += fmt::format(" {:.0f} |\n", row.seconds);
  }
  return problems.empty() ? text : text + '\n' + problems;
}

}  // namespace smyle::conformance
