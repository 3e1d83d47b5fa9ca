#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "device/control.hpp"

namespace smyle::sim {

// Each core's next time, and which comes first; the lower core wins a tie. A tournament tree does
// that in a fixed number of steps, none of them a branch on the data.
class Agenda {
 public:
  // The first time of an empty agenda.
  static constexpr uint64_t end_of_time = ~uint64_t{0} / device::max_cores;

  explicit Agenda(uint32_t cores) : leaves_(std::bit_ceil(cores)), keys_(2 * leaves_, never) {}

  bool empty() const { return keys_[1] == never; }
  uint32_t first_core() const { return keys_[1] % device::max_cores; }
  uint64_t first_time() const { return keys_[1] / device::max_cores; }

  void set(uint32_t core, uint64_t time) { replace(core, time * device::max_cores + core); }
  void remove(uint32_t core) { replace(core, never); }

 private:
  static constexpr uint64_t never = ~uint64_t{0};

  void replace(uint32_t core, uint64_t key) {
    uint64_t* keys = keys_.data();
    size_t node = leaves_ + core;
    for (; node > 1; node /= 2) {
      keys[node] = key;
      const uint64_t sibling = keys[node ^ 1];
      key = __builtin_unpredictable(sibling < key) ? sibling : key;
    }
    keys[1] = key;
  }

  size_t leaves_;
  std::vector<uint64_t> keys_;
};

}  // namespace smyle::sim
