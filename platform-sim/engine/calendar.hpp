#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace smyle::sim {

// Which cycles of some resources are taken. A request books its whole path when it is issued, so
// bookings arrive out of order, and a later one must be able to use a gap before an earlier one.
class Calendar {
 public:
  explicit Calendar(uint32_t resources);

  // Takes the first `count` free cycles from `start`, and gives the last of them. Nothing will be
  // booked before `now` again.
  [[gnu::always_inline]] uint64_t book(uint32_t resource, uint64_t start, uint32_t count,
                                       uint64_t now) {
    const uint64_t page = start / page_cycles;
    if (page - now / page_cycles <= page_mask_) [[likely]] {
      Page& entry = pages_[(page & page_mask_) * resources_ + resource];
      const uint32_t taken = entry.taken_on(page);
      const uint32_t free = ~taken & ~0U << start % page_cycles;
      if (const uint32_t from_last = without_lowest(free, count - 1); from_last != 0) [[likely]] {
        entry = {uint32_t(page), taken | (free ^ without_lowest(from_last, 1))};
        return page * page_cycles + std::countr_zero(from_last);
      }
    }
    return book_across_pages(resource, start, count, now);
  }

 private:
  static constexpr uint32_t page_cycles = 32;

  // Pages form a ring. Each names the stretch that it describes, so none needs clearing.
  struct Page {
    uint32_t number = 0;
    uint32_t taken = 0;

    uint32_t taken_on(uint64_t page) const { return taken & -uint32_t(number == uint32_t(page)); }
  };

  // A run of full pages, which lets a booking skip a long queue.
  struct Backlog {
    uint64_t first = 0;
    uint64_t end = 0;
  };

  static uint32_t without_lowest(uint32_t bits, uint32_t count) {
    for (; count != 0; --count) bits &= bits - 1;
    return bits;
  }

  uint64_t book_across_pages(uint32_t resource, uint64_t start, uint32_t count, uint64_t now);
  void grow(uint64_t first_page);

  uint32_t resources_;
  uint64_t page_mask_ = 15;
  std::vector<Page> pages_;
  std::vector<Backlog> backlogs_;
};

}  // namespace smyle::sim
