#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace smyle::sim {

enum class Writers : uint8_t { nobody, firmware, anybody };

struct Region {
  uint32_t begin = 0;
  uint32_t end = 0;
  Writers writers = Writers::nobody;
  // Where `begin` lies on the host. Null in the private window, where that differs by core.
  // Host memory must cover the region's first and last lines whole.
  std::byte* data = nullptr;
};

// What one launch may touch. It never changes while cores run.
class AddressSpace {
 public:
  // Regions that share a line must be the same region.
  void add(const Region& region);

  // The region with a byte in the line that holds `address`, or null.
  const Region* find(uint32_t address, uint32_t line_bytes) const {
    const uint32_t line = address & ~(line_bytes - 1);
    // Misses hop between buffers, so a search that branched would be mispredicted.
    const Region* region = regions_.data();
    for (size_t count = regions_.size(); count > 1;) {
      const size_t half = count / 2;
      region += region[half - 1].end <= line ? half : 0;
      count -= half;
    }
    return line < region->end && region->begin <= line + (line_bytes - 1) ? region : nullptr;
  }

  size_t index_of(const Region& region) const { return &region - regions_.data(); }

 private:
  std::vector<Region> regions_;
};

}  // namespace smyle::sim
