#include "platform-cpu/width_trial.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace smyle::cpu {
namespace {

using compiler::Width;
using Costs = std::array<double, 3>;

// Runs blocks whose work varies by half, and gives their time over that of the best width.
double overhead(WidthTrial& trial, Costs costs, int blocks) {
  std::minstd_rand random(blocks);
  double spent = 0;
  double least = 0;
  for (int block = 0; block < blocks; ++block) {
    const double work = 100 + random() % 50;
    const double time = work * costs.at(size_t(trial.next()));
    trial.note(time, 1);
    spent += time;
    least += work * std::ranges::min(costs);
  }
  return spent / least;
}

TEST(WidthTrial, FindsTheBestFromAnyStart) {
  const std::pair<Costs, Width> cases[] = {{{1, 2, 9}, Width::tile},
                                           {{2, 1, 3}, Width::vector},
                                           {{4, 2, 1}, Width::item},
                                           {{2, 2, 1}, Width::item}};
  for (const auto& [costs, best] : cases) {
    for (const Width start : {Width::tile, Width::vector, Width::item}) {
      WidthTrial trial;
      trial.restart(start);
      EXPECT_LT(overhead(trial, costs, 10'000), 1.03);
      EXPECT_EQ(trial.best(), best);
    }
  }
}

TEST(WidthTrial, FollowsAChangeOfData) {
  WidthTrial trial;
  trial.restart(Width::tile);
  overhead(trial, {1, 2, 9}, 1000);
  overhead(trial, {4, 2, 1}, 1000);
  EXPECT_EQ(trial.best(), Width::item);
}

}  // namespace
}  // namespace smyle::cpu
