#include "tools/report/charts.hpp"

#include <algorithm>
#include <array>

#include "tools/report/plot.hpp"
#include "tools/text_table.hpp"

namespace smyle::tools {
namespace {

constexpr double full_width = 1080;
constexpr double half_width = 520;
constexpr size_t timeline_columns = 500;
constexpr size_t most_core_bars = 64;

// Neighbouring launches that are too short to draw one by one.
struct Stretch {
  size_t first = 0;
  size_t count = 0;
  double seconds = 0;
  double core_seconds = 0;
  std::map<uint32_t, double> by_kernel;
};

std::vector<Stretch> stretches_of(const Stats& stats) {
  const double least = stats.total.seconds / timeline_columns;
  std::vector<Stretch> stretches;
  for (size_t i = 0; i < stats.timeline.size(); ++i) {
    const LaunchSpan& launch = stats.timeline[i];
    if (i == 0 || stretches.back().seconds > least || launch.seconds > least) {
      stretches.push_back({.first = i});
    }
    Stretch& stretch = stretches.back();
    ++stretch.count;
    stretch.seconds += launch.seconds;
    stretch.core_seconds += launch.seconds * launch.cores;
    stretch.by_kernel[launch.kernel] += launch.seconds;
  }
  return stretches;
}

struct Direction {
  const char* name;
  int across;
  int down;
};

constexpr auto directions =
    std::to_array<Direction>({{"east", 1, 0}, {"west", -1, 0}, {"south", 0, 1}, {"north", 0, -1}});

}  // namespace

std::string kernel_style(size_t index) {
  return index < coloured_kernels ? fmt::format("kernel-{}", index) : "grey";
}

Html colour_key(std::string_view style) { return html("<i class='key {}'></i>", style); }

Html bar(double part, double whole, std::string_view style) {
  return html("<div class='bar'><i class='{}' style='width:{}'></i></div>", style,
              percent(part, whole));
}

Html cause_bar(const Parts& core_cycles) {
  Html pieces;
  for (const auto& [cause, cycles] : core_cycles) {
    pieces += html("<i class='{0}' style='width:{1}' title='{2}: {1}'></i>", cause,
                   percent(cycles, sum_of(core_cycles)), words_of(cause));
  }
  return html("<div class='bar wide'>{}</div>", pieces);
}

Html cause_legend(const Parts& core_cycles) {
  Html keys;
  for (const auto& [cause, cycles] : core_cycles) {
    keys += html("<span>{}{} {}</span>", colour_key(cause), words_of(cause),
                 percent(cycles, sum_of(core_cycles)));
  }
  return html("<div class='legend'>{}</div>\n", keys);
}

Html timeline_chart(const Stats& stats) {
  Plot plot(full_width, 200, {"simulated time", stats.total.seconds, seconds_text},
            {"cores", double(stats.cores)});
  double start = 0;
  for (const Stretch& stretch : stretches_of(stats)) {
    const std::string launches =
        stretch.count == 1
            ? fmt::format("launch {}", stretch.first + 1)
            : fmt::format("launches {} to {}", stretch.first + 1, stretch.first + stretch.count);
    const double cores = stretch.seconds > 0 ? stretch.core_seconds / stretch.seconds : 0;
    // Kernels that share a stretch are stacked by their shares of its time.
    std::map<size_t, double> by_colour;
    for (const auto& [kernel, seconds] : stretch.by_kernel) {
      by_colour[std::min<size_t>(kernel, coloured_kernels)] += seconds;
    }
    double low = 0;
    for (const auto& [kernel, seconds] : by_colour) {
      const double high = low + cores * share(seconds, stretch.seconds);
      const std::string name =
          kernel < coloured_kernels ? shortened(stats.kernels[kernel].name, 40) : "others";
      plot.box(
          {start, low}, {start + stretch.seconds, high}, kernel_style(kernel),
          fmt::format("{}: {}, {} on {:.0f} cores", launches, name, seconds_text(seconds), cores));
      low = high;
    }
    start += stretch.seconds;
  }
  return plot.svg();
}

Html cores_chart(const LaunchDetail& launch) {
  const size_t cores = launch.core_cycles.size();
  const size_t per_bar = (cores + most_core_bars - 1) / most_core_bars;
  Plot plot(
      half_width, 290,
      {per_bar > 1 ? fmt::format("core, in means of {}", per_bar) : "core",
       double(launch.first_core + cores)},
      {"share of the launch", 1, [](double part) { return fmt::format("{:.0f}%", 100 * part); }});
  for (size_t first = 0; first < cores; first += per_bar) {
    const auto group =
        std::span(launch.core_cycles).subspan(first, std::min(per_bar, cores - first));
    const double left = launch.first_core + first;
    double low = 0;
    for (size_t cause = 0; cause < group.front().size(); ++cause) {
      double cycles = 0;
      for (const Parts& core : group) cycles += core[cause].second / group.size();
      const std::string& name = group.front()[cause].first;
      const double high = low + share(cycles, launch.cycles);
      plot.box({left, low}, {left + group.size(), high}, name,
               fmt::format("core {}: {} {}", left, words_of(name), percent(cycles, launch.cycles)));
      low = high;
    }
  }
  return plot.svg();
}

Html mesh_chart(const Stats& stats, const LaunchDetail& launch) {
  const uint32_t clusters = stats.columns * stats.rows;
  const uint32_t cluster_cores = stats.cores / clusters;
  std::vector<double> work(clusters);
  for (size_t i = 0; i < launch.core_cycles.size(); ++i) {
    const size_t cluster = (launch.first_core + i) / cluster_cores;
    if (cluster < clusters) work[cluster] += part_of(launch.core_cycles[i], "work") / cluster_cores;
  }
  std::vector<double> flits = launch.link_flits;
  flits.resize(clusters * directions.size());
  const double busiest = std::ranges::max(flits);

  // A cluster's centre is at whole tens.
  Html marks;
  for (uint32_t cluster = 0; cluster < clusters; ++cluster) {
    const int x = 10 * (cluster % stats.columns);
    const int y = 10 * (cluster / stats.columns);
    marks += html(
        "<rect class='blue' x='{}' y='{}' width='5' height='5' rx='.6' opacity='{:.2f}'>"
        "<title>cluster {}: {} work</title></rect>\n",
        x - 2.5, y - 2.5, 0.08 + 0.92 * share(work[cluster], launch.cycles), cluster,
        percent(work[cluster], launch.cycles));
    for (size_t way = 0; way < directions.size(); ++way) {
      const auto& [name, across, down] = directions[way];
      const double carried = flits[cluster * directions.size() + way];
      if (carried <= 0) continue;
      const double heat = share(carried, busiest);
      // Traffic keeps to the right, so that the two ways of a link stand apart.
      marks += html(
          "<path class='link' d='M{:.1f} {:.1f}l{:.1f} {:.1f}' stroke-width='{:.2f}' "
          "opacity='{:.2f}'>"
          "<title>cluster {} {}: busy {}</title></path>\n",
          x + 2.8 * across - 1.1 * down, y + 2.8 * down + 1.1 * across, 4.4 * across, 4.4 * down,
          0.3 + 1.5 * heat, 0.3 + 0.7 * heat, cluster, name, percent(carried, launch.cycles));
    }
  }
  return html(
      "<svg viewBox='-5 -5 {} {}' style='max-height:{}px' role='img' aria-label='The "
      "mesh'>\n{}</svg>"
      "<p>Darker clusters did more work. Thicker links carried more: the busiest, in {} of "
      "cycles.</p>\n",
      10 * stats.columns, 10 * stats.rows, std::min(250U, 120 * stats.rows), marks,
      percent(busiest, launch.cycles));
}

Html training_chart(const Training& training) {
  const auto point_of = [](const sim::Trial& trial) {
    return Plot::Point(trial.cores, double(trial.cycles) / std::max<uint64_t>(trial.groups, 1));
  };
  std::vector<Plot::Point> points;
  Plot::Point most;
  for (const sim::Trial& trial : training.trials) {
    points.push_back(point_of(trial));
    most = {std::max(most.first, points.back().first), std::max(most.second, points.back().second)};
  }
  std::ranges::sort(points);
  Plot plot(half_width, 220, {"cores", most.first},
            {"cycles for each work-group", 1.1 * most.second,
             [](double cycles) { return fmt::format("{:.6g}", cycles); }});
  plot.curve(points);
  for (const sim::Trial& trial : training.trials) {
    plot.dot(point_of(trial), trial.chosen ? 7 : 4, trial.chosen ? "orange" : "blue",
             fmt::format("{} cores, {}: {} groups in {} cycles and {}", trial.cores, trial.plan,
                         trial.groups, with_commas(trial.cycles), joules_text(trial.joules)));
  }
  return plot.svg();
}

}  // namespace smyle::tools
