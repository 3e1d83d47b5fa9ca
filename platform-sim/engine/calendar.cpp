#include "platform-sim/engine/calendar.hpp"

#include <algorithm>

namespace smyle::sim {

Calendar::Calendar(uint32_t resources)
    : resources_(resources), pages_((page_mask_ + 1) * resources), backlogs_(resources) {}

uint64_t Calendar::book_across_pages(uint32_t resource, uint64_t start, uint32_t count,
                                     uint64_t now) {
  Backlog& backlog = backlogs_[resource];
  const uint64_t first_page = start / page_cycles;
  uint32_t wanted = ~0U << start % page_cycles;
  for (uint64_t page = first_page;; wanted = ~0U) {
    while (page - now / page_cycles > page_mask_) grow(now / page_cycles);
    Page& entry = pages_[(page & page_mask_) * resources_ + resource];
    const uint32_t taken = entry.taken_on(page);
    const uint32_t free = ~taken & wanted;
    if (const uint32_t available = std::popcount(free); available < count) {
      entry = {uint32_t(page), taken | free};
      count -= available;
      ++page;
      if (page >= backlog.first && page < backlog.end) page = backlog.end;
      continue;
    }
    const uint32_t from_last = without_lowest(free, count - 1);
    entry = {uint32_t(page), taken | (free ^ without_lowest(from_last, 1))};
    if (page > first_page + 1) backlog = {first_page + 1, page};
    return page * page_cycles + std::countr_zero(from_last);
  }
}

void Calendar::grow(uint64_t first_page) {
  const uint64_t new_mask = page_mask_ * 2 + 1;
  std::vector<Page> grown((new_mask + 1) * resources_);
  for (uint64_t page = first_page; page <= first_page + page_mask_; ++page) {
    std::copy_n(&pages_[(page & page_mask_) * resources_], resources_,
                &grown[(page & new_mask) * resources_]);
  }
  pages_ = std::move(grown);
  page_mask_ = new_mask;
}

}  // namespace smyle::sim
