#include "platform-cpu/training.hpp"

#include <gtest/gtest.h>

#include <array>
#include <functional>

namespace smyle::cpu {
namespace {

using scheduler::Plan;

const scheduler::Workload grid{.cores = 8, .shapes = {{.groups = 64 * 64, .rows = 64}}};
const Plan first{.cores = 8, .distribution = scheduler::Distribution::on_demand, .block = 8};
constexpr Nanoseconds work = 80'000'000;

// `model` gives a launch's elapsed and busy times.
Plan plan_after_repeats(Training& training,
                        const std::function<std::array<Nanoseconds, 2>(Plan)>& model) {
  for (int launch = 0; launch < 60; ++launch) {
    const auto [elapsed, busy] = model(training.plan_for(&grid, grid, first));
    training.note(elapsed, busy);
  }
  return training.plan_for(&grid, grid, first);
}

TEST(Training, KeepsAPlanThatNothingBeats) {
  Training training;
  const auto even = [](Plan plan) { return std::array{work / plan.cores, work}; };
  EXPECT_EQ(plan_after_repeats(training, even), first);
}

TEST(Training, FindsTilesThatPayAndForgetsThemForOtherCode) {
  Training training;
  const Plan plan = plan_after_repeats(training, [](Plan tried) {
    const Nanoseconds busy = tried.tile == 4 ? work / 2 : work;
    return std::array{busy / tried.cores, busy};
  });
  EXPECT_EQ(plan.tile, 4);
  EXPECT_EQ(training.plan_for(&first, grid, first), first);
}

TEST(Training, DropsThreadsThatOnlyWait) {
  Training training;
  const auto crowded = [](Plan plan) {
    return std::array{work / 2 + plan.cores * work / 16, work};
  };
  EXPECT_LT(plan_after_repeats(training, crowded).cores, first.cores);
}

}  // namespace
}  // namespace smyle::cpu
