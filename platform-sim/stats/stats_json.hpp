// The text of a stats file, which is: head, launches with commas between, tail. See docs/stats.md.
#pragma once

#include "platform-sim/stats/record.hpp"

namespace smyle::sim {

inline constexpr int stats_format = 1;

// Takes the settings from this process's environment.
void append_head(std::string& text, const Chip& chip, std::span<const std::string> command);
void append_launch(std::string& text, const Record& launch, uint32_t process, bool on_other_chip);
void append_tail(std::string& text, const Tally& launches, const Tally& transfers);

}  // namespace smyle::sim
