#include "platform-sim/engine/uncore.hpp"

#include <algorithm>
#include <numeric>

namespace smyle::sim {

Uncore::Uncore(const Chip& chip)
    : slices_(chip.clusters()),
      ways_(chip.l2.ways),
      set_mask_(chip.l2.bytes / ways_ / chip.line_bytes - 1),
      line_flits_((chip.line_bytes + chip.mesh.link_bytes - 1) / chip.mesh.link_bytes),
      crossbar_cycles_(chip.cluster.crossbar_cycles),
      latency_cycles_(chip.l2.latency_cycles),
      busy_cycles_(chip.l2.busy_cycles),
      requests_(chip.mesh),
      replies_(chip.mesh),
      ports_(slices_),
      entries_(size_t{slices_} * (set_mask_ + 1) * ways_),
      dram_(chip) {}

inline Uncore::Home Uncore::home_of(uint64_t line) {
  const uint64_t above =
      std::has_single_bit(slices_) ? line >> std::countr_zero(slices_) : line / slices_;
  const uint32_t slice = line - above * slices_;
  return {slice, &entries_[((above & set_mask_) * slices_ + slice) * ways_]};
}

// Gives when the access begins.
inline uint64_t Uncore::take_port(uint32_t slice, uint64_t start, uint64_t now) {
  return ports_.book(slice, start, busy_cycles_, now) + 1 - busy_cycles_;
}

// Gives when the slice knows whether it has the line.
[[gnu::always_inline]] inline uint64_t Uncore::reach(uint32_t cluster, uint32_t slice,
                                                     uint32_t flits, uint64_t now) {
  ++counters_.l2_accesses;
  const uint64_t arrival = requests_.send(cluster, slice, flits, now + crossbar_cycles_, now);
  return take_port(slice, arrival, now) + latency_cycles_;
}

[[gnu::always_inline]] inline uint64_t Uncore::reply(uint32_t slice, uint32_t cluster,
                                                     uint32_t flits, uint64_t start, uint64_t now) {
  return replies_.send(slice, cluster, flits, start, now) + crossbar_cycles_;
}

// Gives when the slice has the line's data.
inline uint64_t Uncore::look_up(Home home, uint64_t line, bool modifies, uint64_t start,
                                uint64_t now) {
  Entry entry = home.set[0];
  for (uint32_t way = 1; way < ways_ && entry.line != line; ++way) std::swap(entry, home.set[way]);
  if (entry.line != line) {
    ++counters_.l2_misses;
    ++counters_.dram_reads;
    const uint64_t ready = dram_.transfer(line, start, now, counters_);
    if (entry.is_dirty) {
      ++counters_.dram_writes;
      dram_.transfer(entry.line, start, now, counters_);
    }
    entry = {line, false, ready};
  }
  entry.is_dirty |= modifies;
  home.set[0] = entry;
  return std::max(start, entry.ready);
}

uint64_t Uncore::read_line(uint32_t cluster, uint64_t line, uint64_t now) {
  const Home home = home_of(line);
  __builtin_prefetch(home.set);
  const uint64_t ready = look_up(home, line, false, reach(cluster, home.slice, 1, now), now);
  return reply(home.slice, cluster, line_flits_, ready, now);
}

// A write-back carries a mask of its dirty bytes. One that misses goes on to DRAM with that mask,
// and takes no room in the slice.
uint64_t Uncore::write_line(uint32_t cluster, uint64_t line, uint64_t now) {
  const Home home = home_of(line);
  __builtin_prefetch(home.set);
  uint64_t done = reach(cluster, home.slice, line_flits_, now);
  Entry* const end = home.set + ways_;
  Entry* entry = std::find_if(home.set, end, [&](const Entry& each) { return each.line == line; });
  if (entry != end) {
    entry->is_dirty = true;
  } else {
    ++counters_.l2_misses;
    ++counters_.dram_writes;
    done = dram_.transfer(line, done, now, counters_);
  }
  return reply(home.slice, cluster, 1, done, now);
}

uint64_t Uncore::operate(uint32_t cluster, uint64_t line, bool modifies, uint64_t now) {
  const Home home = home_of(line);
  return look_up(home, line, modifies, reach(cluster, home.slice, 1, now), now);
}

uint64_t Uncore::answer(uint32_t cluster, uint64_t line, uint64_t ready, uint64_t now) {
  return reply(home_of(line).slice, cluster, 1, ready, now);
}

uint64_t Uncore::notify(uint64_t line, uint64_t changed, uint64_t now) {
  return take_port(home_of(line).slice, changed, now) + busy_cycles_;
}

uint64_t Uncore::signal(uint32_t from, uint32_t to, uint64_t now) {
  return requests_.send(from, to, 1, now + crossbar_cycles_, now) + crossbar_cycles_;
}

void Uncore::invalidate(uint64_t first_line, uint64_t end_line) {
  const auto drop_among = [&](std::span<Entry> entries) {
    for (Entry& entry : entries) {
      if (entry.line >= first_line && entry.line < end_line) entry = {};
    }
  };
  if ((end_line - first_line) * ways_ >= entries_.size()) return drop_among(entries_);
  for (uint64_t line = first_line; line < end_line; ++line) drop_among({home_of(line).set, ways_});
}

std::vector<uint64_t> Uncore::link_flits() const {
  std::vector<uint64_t> flits = requests_.flits();
  std::ranges::transform(flits, replies_.flits(), flits.begin(), std::plus());
  return flits;
}

UncoreCounters Uncore::counters() const {
  UncoreCounters counters = counters_;
  for (const Mesh* mesh : {&requests_, &replies_}) {
    counters.flit_hops += std::reduce(mesh->flits().begin(), mesh->flits().end());
  }
  return counters;
}

void Uncore::reset_counters() {
  counters_ = {};
  for (Mesh* mesh : {&requests_, &replies_}) std::ranges::fill(mesh->flits(), 0);
}

}  // namespace smyle::sim
