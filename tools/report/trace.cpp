#include "tools/report/trace.hpp"

#include <fmt/core.h>

#include <cmath>

#include "platform-sim/stats/json_writer.hpp"

namespace smyle::tools {
namespace {

int64_t nanoseconds(double seconds) { return std::llround(seconds * 1e9); }

class Trace {
 public:
  explicit Trace(const Stats& stats) : stats_(stats) {}

  std::string text() {
    json_.object([&] {
      json_.field("displayTimeUnit", "ns");
      json_.key("traceEvents").array([&] {
        for (const LaunchSpan& launch : stats_.timeline) add_slice(launch);
        for (const auto& [process, changes] : changes_) add_counters(process, changes);
      });
    });
    return std::move(text_) + "\n";
  }

 private:
  // Slices of one thread must nest, so launches that may overlap each get a thread of their own.
  struct Track {
    uint32_t process = 0;
    size_t thread = 0;
    int64_t end = 0;
  };

  struct Load {
    int64_t cores = 0;
    double watts = 0;
  };
  using Changes = std::map<int64_t, Load>;  // By time.

  // Viewers keep process and thread 0 for the idle task.
  void event(const char* phase, std::string_view name, const Track& track, int64_t time,
             auto add_arguments) {
    json_.new_line();
    json_.object([&] {
      json_.field("ph", phase);
      json_.field("name", name);
      json_.field("pid", track.process + 1);
      json_.field("tid", first_thread + track.thread);
      json_.field("ts", time / 1e3);  // Microseconds.
      json_.key("args").object(add_arguments);
    });
  }

  Track& track_of(const LaunchSpan& launch) {
    const uint32_t master = launch.places.front().first;
    const auto [entry, is_new] =
        tracks_.try_emplace({launch.process, master}, launch.process, tracks_.size());
    Track& track = entry->second;
    const auto name = [&](const char* what, const std::string& text) {
      event("M", what, track, 0, [&] { json_.field("name", text); });
    };
    if (!changes_.contains(launch.process)) {
      name("process_name", fmt::format("{}, process {}", stats_.chip_name, launch.process));
    }
    if (is_new) name("thread_name", fmt::format("launches from core {}", master));
    return track;
  }

  void add_parts(const char* name, const Parts& parts) {
    if (parts.empty()) return;
    json_.key(name).object([&] {
      for (const auto& [part, amount] : parts) {
        if (amount != 0) json_.field(part, amount);
      }
    });
  }

  // A beginning and an end, since a start and a length could be rounded into the next launch.
  void add_slice(const LaunchSpan& launch) {
    Track& track = track_of(launch);
    const int64_t start = std::max(track.end, nanoseconds(launch.start));
    track.end = std::max(start, nanoseconds(launch.end()));
    const std::string& kernel = stats_.kernels[launch.kernel].name;
    const Sums& sums = launch.sums;
    event("B", kernel, track, start, [&] {
      json_.field("cores", launch.cores);
      json_.field("cycles", sums.cycles);
      json_.field("instructions", sums.instructions);
      json_.field("joules", sums.joules);
      for (const auto& [name, text] : launch.notes) json_.field(name, text);
      add_parts("core_cycles", sums.core_cycles);
      add_parts("events", sums.events);
      add_parts("energy", sums.energy);
    });
    event("E", kernel, track, track.end, [] {});

    for (const auto& [time, sign] : {std::pair(start, 1), {track.end, -1}}) {
      Load& change = changes_[launch.process][time];
      change.cores += sign * int64_t{launch.cores};
      change.watts += sums.seconds > 0 ? sign * sums.joules / sums.seconds : 0;
    }
  }

  void add_counters(uint32_t process, const Changes& changes) {
    const Track& track = tracks_.lower_bound({process, 0})->second;
    Load load;
    for (const auto& [time, change] : changes) {
      load.cores += change.cores;
      load.watts = load.cores == 0 ? 0 : load.watts + change.watts;  // Leaves no rounding error.
      // A launch counts all along for the cores that it may have gained only later.
      const int64_t used = std::min<int64_t>(load.cores, stats_.cores);
      event("C", "cores", track, time, [&] { json_.field("used", used); });
      event("C", "power", track, time, [&] { json_.field("watts", load.watts); });
    }
  }

  // A thread whose id is a process's would be taken for that process's main thread.
  static constexpr size_t first_thread = 1'000'000;

  const Stats& stats_;
  std::string text_;
  sim::JsonWriter json_{text_};
  std::map<std::pair<uint32_t, uint32_t>, Track> tracks_;  // By process and master.
  std::map<uint32_t, Changes> changes_;                    // By process.
};

}  // namespace

std::string trace_of(const Stats& stats) { return Trace(stats).text(); }

}  // namespace smyle::tools
