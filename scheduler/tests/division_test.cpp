#include "scheduler/division.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>
#include <set>
#include <utility>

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

Ticket no_ticket(uint32_t) {
  ADD_FAILURE() << "only on-demand plans take tickets";
  return {};
}

// Teams take their tickets in any order. The master changes the block and the number of teams at
// any ticket, and wakes again teams that it has dismissed.
TEST(Division, EveryGroupRunsOnceUnderAnyPlanAndAnySteering) {
  EXPECT_TRUE(rc::check([] {
    const uint32_t columns = any(1, 60), rows = any(1, 30), groups = columns * rows;
    const Plan plan = any_plan({any(1, 64), 1, {{groups, rows, 8}}});
    const Division division(plan, groups);
    std::multiset<std::pair<uint32_t, uint32_t>> ran;
    const auto run = [&](uint32_t number, uint32_t count) {
      for (; count != 0; --count, ++number) {
        const auto [column, row] = place_of(number, columns, rows, plan.tile);
        RC_ASSERT(column < columns && row < rows);
        ran.emplace(column, row);
      }
    };
    uint32_t taken = 0;
    const auto take = [&](uint32_t count) {
      return Ticket{std::exchange(taken, taken + count), uint16_t(any(1, 40)),
                    uint16_t(any(1, 64))};
    };
    if (plan.distribution == Distribution::on_demand) {
      for (uint32_t woken = any(0, 100); woken != 0; --woken) deal(division, any(1, 63), take, run);
      deal(division, 0, take, run);  // The master is never dismissed.
    } else {
      for (uint32_t team = 0; team < division.teams; ++team) deal(division, team, no_ticket, run);
    }
    RC_ASSERT(ran.size() == groups);
    RC_ASSERT(std::set(ran.begin(), ran.end()).size() == groups);
  }));
}

TEST(Division, TheLargestLaunchOverflowsNoCount) {
  constexpr uint32_t groups = INT32_MAX;
  for (const Distribution distribution :
       {Distribution::block, Distribution::cyclic, Distribution::tree}) {
    for (const uint32_t block : {groups / 3000 / 2 + 1, groups / 3000 - 1, groups}) {
      const Division division(fit({3000, 1, distribution, block}, {3000, 1, {{groups}}}), groups);
      uint64_t dealt = 0;
      for (uint32_t team = 0; team < division.teams; ++team) {
        deal(division, team, no_ticket, [&](uint32_t, uint32_t count) { dealt += count; });
      }
      EXPECT_EQ(dealt, groups);
    }
  }
}

TEST(Division, TheTreeGivesEachTeamTheSameShareOfASlope) {
  const Division division({8, 1, Distribution::tree}, 64);
  for (uint32_t team = 0; team < 8; ++team) {
    uint32_t work = 0;
    deal(division, team, no_ticket, [&](uint32_t number, uint32_t) { work += number; });
    EXPECT_EQ(work, 63 * 64 / 2 / 8);
  }
}

// The tuning paper's example: a divisor of 3.75 for 100 iterations.
TEST(Division, AFractionalShareLeavesTheMasterLess) {
  const Division division({.cores = 4, .master_share = 12}, 100);
  EXPECT_EQ(division.block, 20);
  EXPECT_EQ(division.each, 26);
}

TEST(Arithmetic, SharesUndoLogarithms) {
  for (Log ratio = -12 * doubling; ratio < 16 * doubling; ratio += 101) {
    const double exact = whole * std::exp2(double(ratio) / doubling);
    EXPECT_NEAR(share_of(ratio), exact, 1 + exact / 200) << ratio;
  }
}

TEST(Arithmetic, LogarithmsAreCloseAndNeverFall) {
  for (uint64_t value = 1; value < uint64_t{1} << 62; value += 1 + value / 97) {
    EXPECT_NEAR(double(log_of(value)) / doubling, std::log2(value), 0.01) << value;
    EXPECT_LE(log_of(value), log_of(value + 1 + value / 1000)) << value;
  }
}

}  // namespace
}  // namespace smyle::scheduler
