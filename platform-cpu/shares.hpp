// Hands out the numbers from 0 to a total. Each thread starts on a share of its own, which is the
// same in every launch and so stays in its cache, and then helps with the others'.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>

namespace smyle::cpu {

struct Block {
  uint64_t first = 0;
  uint64_t count = 0;
};

class Shares {
 public:
  explicit Shares(uint32_t threads) : shares_(std::make_unique<Share[]>(threads)) {}

  // With one share, the numbers go out in rising order.
  void deal(uint64_t total, uint32_t shares) {
    count_ = shares;
    const uint64_t each = total / shares;
    uint64_t next = 0;
    for (uint32_t i = 0; i < shares; ++i) {
      shares_[i].next.store(next, std::memory_order_relaxed);
      shares_[i].end = next += each + (i < total % shares);
    }
  }

  // One thread's way through the shares.
  class Taker {
   public:
    Taker(Shares& shares, uint32_t thread)
        : shares_(shares), current_(thread % shares.count_), unvisited_(shares.count_) {}

    // Blocks shrink from `most` to `least` as a share runs out, so that threads end together. An
    // empty one means that nothing is left.
    Block take(uint64_t least, uint64_t most) {
      for (; unvisited_ > 0; --unvisited_, current_ = (current_ + 1) % shares_.count_) {
        auto& [next, end] = shares_.shares_[current_];
        for (uint64_t first = next.load(std::memory_order_relaxed); first < end;) {
          const uint64_t left = end - first;
          const uint64_t count = std::min(left, std::clamp(left / 4, least, most));
          if (next.compare_exchange_weak(first, first + count, std::memory_order_relaxed)) {
            return {first, count};
          }
        }
      }
      return {};
    }

   private:
    Shares& shares_;
    uint32_t current_;
    uint32_t unvisited_;
  };

 private:
  struct alignas(128) Share {
    std::atomic<uint64_t> next;
    uint64_t end;
  };

  std::unique_ptr<Share[]> shares_;
  uint32_t count_ = 0;
};

}  // namespace smyle::cpu
