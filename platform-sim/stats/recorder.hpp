// Takes what the chip did to the stats file and to `smyle run`.
#pragma once

#include <string_view>

#include "platform-sim/chip/chip.hpp"
#include "platform-sim/stats/counters.hpp"
#include "support/hash.hpp"

namespace smyle::sim {

enum class Outcome { finished, faulted, out_of_cycles };

struct LaunchRecord {
  std::string_view kernel;
  Hash image;
  uint32_t cores = 0;  // Those that ran most groups.
  uint64_t start_cycle = 0;
  double host_seconds = 0;
  Outcome outcome = Outcome::finished;
  std::string_view fault;
};

// One for each process. Calls come one at a time.
class Recorder {
 public:
  explicit Recorder(const Chip& chip);

  void record_launch(const LaunchRecord& launch, const Activity& activity);
  void record_transfer(const Activity& activity);

  // Called often during a long launch, with the cycles simulated so far.
  void report_progress(std::string_view kernel, uint64_t cycles);
};

}  // namespace smyle::sim
