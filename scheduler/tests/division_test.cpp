#include "scheduler/division.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>
#include <set>

namespace smyle::scheduler {
namespace {

uint32_t any(uint32_t least, uint32_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

Plan any_plan(const Workload& workload) {
  return fit({uint16_t(any(0, 80)), uint8_t(any(0, 9)), Distribution(any(0, 3)), any(0, 40),
              uint8_t(any(0, 9)), uint8_t(any(0, 1) == 0 ? equal_share : any(0, 255))},
             workload);
}

// Teams take their tickets in any order, and the plan changes at any group.
TEST(Division, EveryGroupRunsOnceUnderAnyPlans) {
  EXPECT_TRUE(rc::check([] {
    const uint32_t columns = any(1, 60), rows = any(1, 30), groups = columns * rows;
    const Workload workload{any(1, 64), 1, {{groups, rows, 8}}};
    const uint8_t tile = any_plan(workload).tile;
    std::multiset<std::pair<uint32_t, uint32_t>> ran;
    for (uint32_t first = 0; first < groups;) {
      const Slice slice(any_plan(workload), first, any(1, groups - first));
      uint32_t tickets = 0;
      const uint32_t offset = any(0, slice.teams - 1);
      for (uint32_t team = 0; team < slice.teams; ++team) {
        deal(
            slice, (team + offset) % slice.teams, [&] { return tickets++; },
            [&](uint32_t number, uint32_t count) {
              for (; count != 0; --count, ++number) {
                const auto [column, row] = place_of(number, columns, rows, tile);
                RC_ASSERT(column < columns && row < rows);
                ran.emplace(column, row);
              }
            });
      }
      first += slice.count;
    }
    RC_ASSERT(ran.size() == groups);
    RC_ASSERT(std::set(ran.begin(), ran.end()).size() == groups);
  }));
}

TEST(Division, TheTreeGivesEachTeamTheSameShareOfASlope) {
  const Slice slice({8, 1, Distribution::tree}, 0, 64);
  for (uint32_t team = 0; team < 8; ++team) {
    uint32_t work = 0;
    deal(slice, team, [] { return 0U; }, [&](uint32_t number, uint32_t) { work += number; });
    EXPECT_EQ(work, 63 * 64 / 2 / 8);
  }
}

// The tuning paper's example: a divisor of 3.75 for 100 iterations.
TEST(Division, AFractionalShareLeavesTheMasterLess) {
  const Slice slice({.cores = 4, .master_share = 12}, 0, 100);
  EXPECT_EQ(slice.masters, 20);
  EXPECT_EQ(slice.each, 26);
}

TEST(Arithmetic, LogarithmsAreCloseAndNeverFall) {
  for (uint64_t value = 1; value < uint64_t{1} << 62; value += 1 + value / 97) {
    EXPECT_NEAR(double(log_of(value)) / doubling, std::log2(value), 0.01) << value;
    EXPECT_LE(log_of(value), log_of(value + 1 + value / 1000)) << value;
  }
}

}  // namespace
}  // namespace smyle::scheduler
