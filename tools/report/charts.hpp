// The pictures of a report. None grows with the number of launches or cores past what a screen
// shows.
#pragma once

#include "tools/report/html.hpp"
#include "tools/report/stats.hpp"

namespace smyle::tools {

// Kernels past these share one colour.
inline constexpr size_t coloured_kernels = 8;

std::string kernel_style(size_t index);
Html colour_key(std::string_view style);
Html bar(double part, double whole, std::string_view style);

Html cause_bar(const Parts& core_cycles);
Html cause_legend(const Parts& core_cycles);

Html cores_chart(const LaunchDetail& launch);
Html mesh_chart(const Stats& stats, const LaunchDetail& launch);
Html training_chart(const Training& training);
Html trials_table(const Training& training);

}  // namespace smyle::tools
