#include "tools/report/trace.hpp"

#include <fmt/core.h>

#include <cmath>

#include "platform-sim/stats/json_writer.hpp"

namespace smyle::tools {
namespace {

class Trace {
 public:
  explicit Trace(const Stats& stats) : stats_(stats) {}

  std::string text() {
    json_.object([&] {
      json_.field("displayTimeUnit", "ns");
      json_.key("traceEvents").array([&] {
        for (const LaunchSpan& launch : stats_.timeline) add(launch);
      });
    });
    return std::move(text_) + "\n";
  }

 private:
  // Each process has a chip and a clock of its own. Viewers keep process 0 for the idle task.
  void event(const char* phase, std::string_view name, const LaunchSpan& launch, double seconds,
             auto add_arguments) {
    json_.new_line();
    json_.object([&] {
      json_.field("ph", phase);
      json_.field("name", name);
      json_.field("pid", launch.process + 1);
      json_.field("tid", launch.process + 1);
      json_.field("ts", std::round(seconds * 1e9) / 1e3);  // Microseconds.
      json_.key("args").object(add_arguments);
    });
  }

  void add_counters(const LaunchSpan& launch, double seconds, bool is_running) {
    const double watts = is_running && launch.seconds > 0 ? launch.joules / launch.seconds : 0;
    event("C", "cores", launch, seconds,
          [&] { json_.field("used", is_running ? launch.cores : 0); });
    event("C", "power", launch, seconds, [&] { json_.field("watts", watts); });
  }

  // A beginning and an end, since a start and a length could be rounded into the next launch.
  void add(const LaunchSpan& launch) {
    const auto [last_end, is_first] = ends_.try_emplace(launch.process, 0);
    if (is_first) {
      event("M", "process_name", launch, 0, [&] {
        json_.field("name", fmt::format("{}, process {}", stats_.chip_name, launch.process));
      });
      event("M", "thread_name", launch, 0, [&] { json_.field("name", "launches"); });
    }
    const double period = launch.cycles == 0 ? 0 : launch.seconds / launch.cycles;
    const double start = std::max(last_end->second, launch.start_cycle * period);
    const double end = last_end->second = start + launch.seconds;
    const std::string& kernel = stats_.kernels[launch.kernel].name;
    event("B", kernel, launch, start, [&] {
      json_.field("cores", launch.cores);
      json_.field("cycles", launch.cycles);
      json_.field("instructions", launch.instructions);
      json_.field("joules", launch.joules);
      for (const auto& [name, text] : launch.notes) json_.field(name, text);
    });
    add_counters(launch, start, true);
    event("E", kernel, launch, end, [] {});
    add_counters(launch, end, false);
  }

  const Stats& stats_;
  std::string text_;
  sim::JsonWriter json_{text_};
  std::map<uint32_t, double> ends_;  // By process.
};

}  // namespace

std::string trace_of(const Stats& stats) { return Trace(stats).text(); }

}  // namespace smyle::tools
