#pragma once

#include <cstdlib>

#include "platform-sim/chip/chip.hpp"
#include "platform-sim/engine/calendar.hpp"

namespace smyle::sim {

// One network over the clusters' routers, with XY routing. A link carries one flit a cycle.
class Mesh {
 public:
  static constexpr uint32_t links_per_router = 4;

  explicit Mesh(const Chip::Mesh& shape)
      : columns_(int(shape.columns)),
        hop_cycles_(shape.hop_cycles),
        links_(shape.columns * shape.rows * links_per_router),
        flits_(size_t{shape.columns} * shape.rows * links_per_router) {
    for (uint32_t router = 0; router < shape.columns * shape.rows; ++router) {
      places_.push_back({int(router % shape.columns), int(router / shape.columns)});
    }
  }

  // Gives when the last flit arrives, for a message that is ready at `start`.
  [[gnu::always_inline]] uint64_t send(uint32_t from, uint32_t to, uint32_t flits, uint64_t start,
                                       uint64_t now) {
    enum Direction { east, west, south, north };
    constexpr int ports = links_per_router;
    const int across = places_[to].column - places_[from].column;
    const int down = places_[to].row - places_[from].row;
    const int turn = std::abs(across);
    const int hops = turn + std::abs(down);
    // One loop for both legs, since each loop's end is a branch that the host mispredicts.
    const int step_across = across < 0 ? -ports : ports;
    const int step_down = (down < 0 ? -ports : ports) * columns_;
    int link_across = int(from) * ports + (across < 0 ? west : east);
    int link_down = (int(from) + across) * ports + (down < 0 ? north : south) - turn * step_down;
    const uint32_t tail = flits - 1;
    for (int hop = 0; hop < hops; ++hop, link_across += step_across, link_down += step_down) {
      const int link = __builtin_unpredictable(hop < turn) ? link_across : link_down;
      start = links_.book(link, start, flits, now) - tail + hop_cycles_;
      flits_[link] += flits;
    }
    return start + tail;
  }

  // What each link has carried, laid out as Activity::link_flits.
  std::vector<uint64_t>& flits() { return flits_; }
  const std::vector<uint64_t>& flits() const { return flits_; }

 private:
  struct Place {
    int column;
    int row;
  };

  int columns_;
  uint32_t hop_cycles_;
  std::vector<Place> places_;
  Calendar links_;
  std::vector<uint64_t> flits_;
};

}  // namespace smyle::sim
