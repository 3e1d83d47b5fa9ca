#include "platform-sim/engine/calendar.hpp"

#include <algorithm>

namespace smyle::sim {

uint64_t Calendar::search(uint64_t start, uint32_t count, uint64_t now) {
  uint64_t known_full_from = start;
  for (uint64_t cycle = start;;) {
    if (cycle >= full_from_ && cycle <= full_until_) {
      cycle = full_until_;
      known_full_from = std::min(known_full_from, full_from_);
    }
    if (cycle - base_ >= span_) make_room(cycle, now);
    const uint64_t offset = cycle - base_;
    uint64_t& taken = words_[offset / 64];
    const uint64_t free = ~taken & ~uint64_t{0} << offset % 64;
    cycle -= offset % 64;
    if (const uint32_t available = std::popcount(free); available < count) {
      taken |= free;
      count -= available;
      cycle += 64;
      continue;
    }
    // Takes whole runs of free cycles, of which there are few.
    for (uint64_t left = free;;) {
      const uint32_t first = std::countr_zero(left);
      const uint32_t length = std::countr_one(left >> first);
      if (length >= count) {
        const uint32_t last = first + count - 1;
        taken |= free & ~uint64_t{0} >> (63 - last);
        full_from_ = known_full_from;
        full_until_ = cycle + last + 1;
        return cycle + last;
      }
      count -= length;
      left &= ~uint64_t{0} << (first + length);
    }
  }
}

// Forgets the past, and grows until the cycle lies in the first half.
void Calendar::make_room(uint64_t cycle, uint64_t now) {
  constexpr uint64_t least_span = 4096;
  const uint64_t past_words = std::min<uint64_t>((now - base_) / 64, words_.size());
  words_.erase(words_.begin(), words_.begin() + std::ptrdiff_t(past_words));
  base_ = now / 64 * 64;
  span_ = std::max({span_, least_span, std::bit_ceil(2 * (cycle - base_))});
  words_.resize(span_ / 64 + 1);
}

}  // namespace smyle::sim
