#include "bench/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace smyle::bench {
namespace {

// At least three significant digits, with no exponent.
std::string show(Cell cell) {
  if (!cell) return "-";
  const int decimals = *cell >= 100 ? 0 : *cell >= 10 ? 1 : *cell >= 2 ? 2 : 3;
  return fmt::format("{:.{}f}", *cell, decimals);
}

void print_line(std::string_view label, const std::vector<std::string>& words) {
  fmt::print("{:<18}", label);
  for (const std::string& word : words) fmt::print(" {:>10}", word);
  fmt::print("\n");
  std::fflush(stdout);
}

void print_line(std::string_view label, const std::vector<Cell>& cells) {
  std::vector<std::string> words(cells.size());
  std::ranges::transform(cells, words.begin(), show);
  print_line(label, words);
}

Cell lower(Cell a, Cell b) { return a && b ? std::min(a, b) : a ? a : b; }

}  // namespace

Cell geometric_mean(const std::vector<Cell>& cells) {
  double sum = 0;
  size_t count = 0;
  for (const Cell cell : cells) {
    if (!(cell > 0)) continue;
    sum += std::log(*cell);
    ++count;
  }
  return count == 0 ? Cell() : std::exp(sum / count);
}

Table::Table(std::string_view title, const std::vector<Platform>& platforms,
             const std::vector<std::string>& extras) {
  std::vector<std::string> headings;
  for (const Platform& platform : platforms) {
    headings.push_back(platform.name);
    is_ours_.push_back(platform.is_ours());
  }
  for (const Platform& platform : platforms) {
    if (platform.is_ours()) headings.push_back("peer/" + platform.name);
  }
  speed_ups_ = headings.size() - platforms.size();
  headings.insert(headings.end(), extras.begin(), extras.end());
  columns_.resize(headings.size());
  fmt::print("\n{}\n", title);
  print_line("", headings);
}

void Table::add_row(std::string_view label, const std::vector<Cell>& times,
                    const std::vector<Cell>& extras) {
  Cell best_peer;
  for (size_t i = 0; i < times.size(); ++i) {
    if (!is_ours_[i]) best_peer = lower(best_peer, times[i]);
  }
  std::vector<Cell> cells = times;
  for (size_t i = 0; i < times.size(); ++i) {
    if (is_ours_[i]) cells.push_back(best_peer && times[i] ? *best_peer / *times[i] : Cell());
  }
  cells.insert(cells.end(), extras.begin(), extras.end());
  cells.resize(columns_.size());
  for (size_t i = 0; i < cells.size(); ++i) columns_[i].push_back(cells[i]);
  print_line(label, cells);
}

void Table::add_summary() const {
  std::vector<Cell> means(columns_.size());
  std::ranges::transform(columns_, means.begin(), geometric_mean);
  print_line("geometric mean", means);

  if (speed_ups_ == 0) return;
  std::vector<std::string> lowest(is_ours_.size());
  for (size_t i = 0; i < speed_ups_; ++i) {
    Cell least;
    for (const Cell cell : columns_[is_ours_.size() + i]) least = lower(least, cell);
    lowest.push_back(show(least));
  }
  print_line("lowest", lowest);
}

}  // namespace smyle::bench
