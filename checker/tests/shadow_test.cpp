#include "checker/shadow.hpp"

#include <gtest/gtest.h>

#include <random>

namespace smyle::checker {
namespace {

// Threads that nothing orders.
struct Unordered {
  bool plainly_follows(const Stamp& earlier) const { return earlier.thread == stamp.thread; }
  static bool repeats() { return false; }
  void must_follow(const Stamp& earlier) { races |= !is_atomic || earlier.site == 0; }

  Stamp stamp;  // Its site is 1 if it is atomic.
  bool writes;
  bool is_atomic;
  uint64_t offset;
  uint64_t size;
  bool races = false;
};

// The oracle keeps every access, and compares each pair.
TEST(Shadow, FindsTheFirstRaceOfRandomAccessesToTheByte) {
  constexpr uint64_t bytes = 1500;
  ShadowPool pool(1 << 20);
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    pool.reset();
    Shadow shadow(pool, bytes);
    std::vector<Unordered> history;
    // Each thread runs to its end, as work-items do between barriers.
    for (uint32_t step = 0; history.empty() || !history.back().races; ++step) {
      const uint64_t size = random() % 4 == 0 ? 1 + random() % 40 : 1 << random() % 5;
      const uint64_t offset = random() % (bytes - size + 1) / size * size;
      const bool is_atomic = random() % 4 == 0;
      Unordered now{{1 + step / 8, 0, is_atomic}, random() % 6 == 0, is_atomic, offset, size};
      ASSERT_TRUE(shadow.for_each_cell(offset, size, [&](Cell& cell, auto...) {
        const auto follows = [&](const Stamp& earlier) { return now.plainly_follows(earlier); };
        const bool is_quick = trial % 2 == 0 && !is_atomic;
        if (!is_quick || !add_plain_access(cell, now.stamp, now.writes, follows))
          add_access(cell, now);
      }));
      const bool expected = std::ranges::any_of(history, [&](const Unordered& old) {
        return old.stamp.thread != now.stamp.thread && (old.writes || now.writes) &&
               !(old.is_atomic && is_atomic) && old.offset < offset + size &&
               offset < old.offset + old.size;
      });
      ASSERT_EQ(now.races, expected) << "trial " << trial << ", step " << step;
      history.push_back(now);
    }
  }
}

TEST(Shadow, SaysWhenItsPoolRunsOut) {
  ShadowPool pool(64 << 10);
  Shadow shadow(pool, 1 << 20);
  EXPECT_TRUE(shadow.for_each_cell(0, 4, [](auto&&...) {}));
  EXPECT_FALSE(shadow.for_each_cell(0, 1 << 20, [](auto&&...) {}));
}

}  // namespace
}  // namespace smyle::checker
