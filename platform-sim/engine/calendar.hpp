#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace smyle::sim {

// Which cycles of a link, port, bank or bus are taken. A request books its whole path when it is
// issued, so bookings come out of order, and a later one must be able to use a gap before an
// earlier one.
//
// Both ways to book take the first `count` free cycles from `start`, and give the last of them.
// Nothing will be booked before `now` again. They differ only in what they are quick at.
class alignas(64) Calendar {
 public:
  // For a few cycles among scattered others.
  [[gnu::always_inline]] uint64_t book_brief(uint64_t start, uint32_t count, uint64_t now) {
    booked_ += count;
    const uint64_t offset = start - base_;
    if (offset < span_) [[likely]] {
      uint64_t& taken = words_[offset / 64];
      const uint64_t free = ~taken & ~uint64_t{0} << offset % 64;
      if (const uint64_t from_last = without_lowest(free, count - 1); from_last != 0) [[likely]] {
        taken |= free ^ (from_last & (from_last - 1));
        return start - offset % 64 + std::countr_zero(from_last);
      }
    }
    return search(start, count, now);
  }

  // For many cycles, or for the back of a queue.
  [[gnu::always_inline]] uint64_t book_queued(uint64_t start, uint32_t count, uint64_t now) {
    booked_ += count;
    const bool joins = start - full_from_ <= full_until_ - full_from_;
    const uint64_t first = __builtin_unpredictable(joins) ? full_until_ : start;
    const uint64_t offset = first - base_;
    if (offset < span_ && count < 64) [[likely]] {
      uint64_t* const taken = &words_[offset / 64];
      const uint64_t run = (uint64_t{1} << count) - 1;
      const uint64_t here = run << offset % 64, beyond = run >> 1 >> (63 - offset % 64);
      if (((taken[0] & here) | (taken[1] & beyond)) == 0) [[likely]] {
        taken[0] |= here;
        taken[1] |= beyond;
        full_from_ = __builtin_unpredictable(joins) ? full_from_ : start;
        full_until_ = first + count;
        return full_until_ - 1;
      }
    }
    return search(start, count, now);
  }

  uint64_t booked() const { return booked_; }
  void reset_booked() { booked_ = 0; }

 private:
  static uint64_t without_lowest(uint64_t bits, uint32_t count) {
#pragma nounroll
    for (; count != 0; --count) bits &= bits - 1;
    return bits;
  }

  [[clang::preserve_most]] uint64_t search(uint64_t start, uint32_t count, uint64_t now);
  void make_room(uint64_t cycle, uint64_t now);

  uint64_t base_ = 0;  // The cycle of the first bit.
  uint64_t span_ = 0;  // How many cycles the words cover, but for a last one.
  std::vector<uint64_t> words_;
  uint64_t booked_ = 0;
  // A run of taken cycles that a booking can skip.
  uint64_t full_from_ = 0;
  uint64_t full_until_ = 0;
};

}  // namespace smyle::sim
