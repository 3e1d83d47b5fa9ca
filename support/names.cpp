#include "support/names.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace smyle {
namespace {

// Counts insertions, deletions, changes and swaps of neighbours.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> before(to.size() + 1), previous(to.size() + 1), row(to.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (size_t i = 1; i <= from.size(); ++i) {
    row[0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      const size_t change = from[i - 1] == to[j - 1] ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
    before.swap(previous);
    previous.swap(row);
  }
  return previous.back();
}

}  // namespace

std::string_view nearest(std::string_view typed, std::span<const std::string_view> names) {
  const std::string wanted = lower_case(typed);
  const size_t most_slips = std::max<size_t>(1, wanted.size() / 3);
  std::string_view best;
  size_t best_score = SIZE_MAX;
  for (const std::string_view name : names) {
    if (wanted.size() > 2 * name.size()) continue;
    const std::string known = lower_case(name);
    const size_t distance = edit_distance(wanted, known);
    const bool is_part = wanted.size() >= 3 && known.find(wanted) != std::string::npos;
    if (distance > most_slips && !is_part) continue;
    // A part of a name ranks just behind a single slip.
    const size_t score = is_part ? std::min(100 * distance, 100 + distance) : 100 * distance;
    if (score < best_score) {
      best = name;
      best_score = score;
    }
  }
  return best;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
  const std::string_view name = nearest(typed, names);
  return name.empty() ? "" : "; did you mean " + std::string(name) + "?";
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

}  // namespace smyle
