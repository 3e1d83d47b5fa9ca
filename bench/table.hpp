// Prints times side by side, a row at a time, with our speed-ups and a last row of means.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/platform.hpp"

namespace smyle::bench {

// Empty where there is nothing to show.
using Cell = std::optional<double>;

// Of the cells that hold a positive number.
Cell geometric_mean(const std::vector<Cell>& cells);

class Table {
 public:
  // Columns: each platform's time; for each of ours, the fastest peer's time over its own; extras.
  Table(std::string_view title, const std::vector<Platform>& platforms,
        const std::vector<std::string>& extras = {});

  void add_row(std::string_view label, const std::vector<Cell>& times,
               const std::vector<Cell>& extras = {});

  // The geometric mean of each column, and the lowest of each speed-up.
  void add_summary() const;

 private:
  std::vector<bool> is_ours_;
  size_t speed_ups_ = 0;
  std::vector<std::vector<Cell>> columns_;
};

}  // namespace smyle::bench
