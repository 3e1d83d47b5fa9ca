// The mesh, L2 and DRAM of docs/model.md, written for plainness and sharing no code with the
// engine.
#pragma once

#include <algorithm>
#include <list>
#include <map>
#include <set>
#include <tuple>

#include "platform-sim/chip/chip.hpp"

namespace smyle::sim::tests {

class StepperUncore {
 public:
  explicit StepperUncore(const Chip& chip) : chip_(chip) {}

  uint64_t read(uint32_t cluster, uint64_t line, uint64_t now) {
    return reply(cluster, line, line_flits(), operate(cluster, line, false, now));
  }

  uint64_t write_back(uint32_t cluster, uint64_t line, uint64_t now) {
    uint64_t done = request(cluster, line, line_flits(), now);
    auto& set = set_of(line);
    const auto found = std::ranges::find(set, line, &Line::number);
    if (found != set.end()) {
      found->is_dirty = true;
    } else {
      done = dram(line, done);
    }
    return reply(cluster, line, 1, done);
  }

  uint64_t operate(uint32_t cluster, uint64_t line, bool modifies, uint64_t now) {
    const uint64_t tags_known = request(cluster, line, 1, now);
    auto& set = set_of(line);
    const auto found = std::ranges::find(set, line, &Line::number);
    if (found != set.end()) {
      set.splice(set.begin(), set, found);
    } else {
      set.push_front({line, false, dram(line, tags_known)});
      if (set.size() > chip_.l2.ways) {
        if (set.back().is_dirty) dram(set.back().number, tags_known);
        set.pop_back();
      }
    }
    set.front().is_dirty |= modifies;
    return std::max(tags_known, set.front().arrives);
  }

  uint64_t reply(uint32_t cluster, uint64_t line, uint32_t flits, uint64_t start) {
    return travel(reply_link, slice_of(line), cluster, flits, start) +
           chip_.cluster.crossbar_cycles;
  }

  // Gives when the access began.
  uint64_t use_port(uint64_t line, uint64_t start) {
    return use({port, slice_of(line), 0}, start, chip_.l2.busy_cycles);
  }

  uint64_t signal(uint32_t from, uint32_t to, uint64_t now) {
    const uint32_t crossbar = chip_.cluster.crossbar_cycles;
    return travel(request_link, from, to, 1, now + crossbar) + crossbar;
  }

 private:
  enum Kind { request_link, reply_link, port, bank, bus };
  using Resource = std::tuple<Kind, uint64_t, uint64_t>;

  struct Line {
    uint64_t number;
    bool is_dirty;
    uint64_t arrives;
  };

  uint32_t line_flits() const { return (chip_.line_bytes - 1) / chip_.mesh.link_bytes + 1; }
  uint32_t slice_of(uint64_t line) const {
    const uint32_t column = line % chip_.mesh.columns;
    const uint32_t diagonal = line % chip_.clusters() / chip_.mesh.columns;
    return column + chip_.mesh.columns * ((column + diagonal) % chip_.mesh.rows);
  }
  std::list<Line>& set_of(uint64_t line) {
    const uint64_t sets = chip_.l2.bytes / chip_.l2.ways / chip_.line_bytes;
    return sets_[line % (sets * chip_.clusters())];
  }

  // Gives when the use counts as having begun.
  uint64_t use(const Resource& resource, uint64_t cycle, uint64_t cycles) {
    std::set<uint64_t>& taken = taken_[resource];
    for (uint64_t left = cycles; left != 0; ++cycle) left -= taken.insert(cycle).second;
    return cycle - cycles;
  }

  uint64_t travel(Kind network, uint32_t at, uint32_t to, uint32_t flits, uint64_t start) {
    const uint32_t columns = chip_.mesh.columns;
    while (at != to) {
      const uint32_t next = at % columns < to % columns   ? at + 1
                            : at % columns > to % columns ? at - 1
                            : at < to                     ? at + columns
                                                          : at - columns;
      start = use({network, at, next}, start, flits) + chip_.mesh.hop_cycles;
      at = next;
    }
    return start + flits - 1;
  }

  uint64_t request(uint32_t cluster, uint64_t line, uint32_t flits, uint64_t now) {
    const uint64_t arrival =
        travel(request_link, cluster, slice_of(line), flits, now + chip_.cluster.crossbar_cycles);
    return use_port(line, arrival) + chip_.l2.latency_cycles;
  }

  uint64_t dram(uint64_t line, uint64_t start) {
    const Chip::Dram& dram = chip_.dram;
    const uint64_t channel = line % dram.channels;
    const uint64_t row = line / dram.channels / (dram.row_bytes / chip_.line_bytes);
    uint64_t hash = 0;
    for (uint64_t digit = 0, rest = row; digit < 4; ++digit, rest /= dram.banks) {
      hash ^= rest % dram.banks;
    }
    const Resource the_bank{bank, channel, hash};
    const bool is_open = open_rows_.contains(the_bank) && open_rows_[the_bank] == row;
    open_rows_[the_bank] = row;
    const uint64_t opening =
        is_open ? 0 : chip_.cycles(dram.precharge_seconds + dram.activate_seconds);
    const uint64_t burst = chip_.cycles(chip_.line_bytes / dram.bytes_per_second);
    const uint64_t column = use(the_bank, start, opening + burst) + opening;
    return use({bus, channel, 0}, column + chip_.cycles(dram.cas_seconds), burst) + burst;
  }

  const Chip& chip_;
  std::map<Resource, std::set<uint64_t>> taken_;
  std::map<Resource, uint64_t> open_rows_;
  std::map<uint64_t, std::list<Line>> sets_;
};

}  // namespace smyle::sim::tests
