// The trainer on a device made of arithmetic, whose best plan is known.
#include "scheduler/trainer.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <optional>
#include <random>
#include <vector>

namespace smyle::scheduler {
namespace {

using Goal = Objective::Goal;

// Each group takes 10,000 cycles of a core's, and `shared_cycles` of a resource that all share.
class Trainer : public testing::Test, Runner {
 protected:
  Trainer() {
    setup.workload = {128, 1, {{8192}}};
    setup.device = {.cores_per_cluster = 8,
                    .start = 100,
                    .dram_banks = 32,
                    .core_power = log_of(10),
                    .idle_power = log_of(100)};
  }

  // Gives the plan of its last groups.
  Plan launch() {
    counters_ = {};
    next_ = 0;
    plan_.reset();
    tried.clear();
    train(setup, history, *this);
    if (!plan_) steer(history.running);
    pace_ = noise();
    while (next_ < setup.workload.shapes[0].groups) work();
    counters_.energy += start_energy * plan_->cores;
    history.last = counters_;
    return *plan_;
  }

  Plan launch(int times) {
    while (--times != 0) launch();
    return launch();
  }

  scheduler::Setup setup;
  History history;
  std::function<uint64_t(uint32_t group)> shared_cycles = [](uint32_t) { return 0; };
  std::function<double()> noise = [] { return 1.0; };
  std::vector<uint32_t> tried;
  uint64_t group_cycles = 10'000;
  uint64_t start_energy = 0;  // Of each core.

 private:
  void read(Measurement& counters) override { counters = counters_; }
  uint64_t clock() override { return counters_.cycles; }

  void steer(const Plan& plan) override {
    EXPECT_LE(plan.cores, setup.workload.cores);
    plan_ = plan;
  }

  void note(const Observation& trial, Reason, bool) override { tried.push_back(trial.plan.cores); }

  uint32_t pause(uint32_t cycles) override {
    if (cycles != 0 && plan_->cores == 1) throw std::logic_error("no core is working");
    return cycles == 0 ? next_ : work();
  }

  // Every core runs one group.
  uint32_t work() override {
    const uint32_t cores = plan_->cores;
    const uint32_t count = min(cores, excess(setup.workload.shapes[0].groups, next_));
    uint64_t shared = 0;
    for (const uint32_t end = next_ + count; next_ != end; ++next_) shared += shared_cycles(next_);
    const auto cycles = uint64_t(double(std::max(group_cycles, shared)) * pace_);
    counters_.cycles += cycles;
    counters_.instructions += count * group_cycles;
    counters_.execution += count * group_cycles;
    counters_.stalls += excess(shared, group_cycles) * count;
    counters_.busiest += shared;
    counters_.energy += cycles * (100 + 10 * cores) + count * group_cycles;
    return next_;
  }

  Measurement counters_;
  std::optional<Plan> plan_;
  uint32_t next_ = 0;
  double pace_ = 1;
};

TEST_F(Trainer, StartsOnEveryCoreAndTriesNoOtherCountWhereOnlyTimeMatters) {
  EXPECT_EQ(launch().cores, 128);
  EXPECT_EQ(std::count(tried.begin(), tried.end(), 128), tried.size());
}

TEST_F(Trainer, GrowsStraightToEveryCoreWhereNothingIsShared) {
  setup.objective.goal = Goal::energy;
  EXPECT_EQ(launch().cores, 128);
  EXPECT_EQ(tried.front(), 16);
  EXPECT_EQ(std::count(tried.begin(), tried.end(), 128), tried.size() - 1);
}

TEST_F(Trainer, FindsWhereASharedLimitIsReachedWithoutWakingEveryCore) {
  setup.objective.goal = Goal::energy_delay;
  shared_cycles = [&](uint32_t) { return group_cycles / 24; };
  EXPECT_NEAR(launch().cores, 32, 8);
  EXPECT_LE(*std::max_element(tried.begin(), tried.end()), 48);
}

TEST_F(Trainer, RetrainsWhenALaunchChangesPhase) {
  setup.objective.goal = Goal::energy;
  setup.workload.shapes[0].groups = 1 << 16;
  shared_cycles = [&](uint32_t group) { return group < 1 << 15 ? group_cycles / 16 : 0; };
  EXPECT_EQ(launch().cores, 128);
  EXPECT_LE(*std::min_element(tried.begin(), tried.end()), 24);
}

TEST_F(Trainer, TheLadderTriesEachHalvingLargestFirst) {
  setup.method = Method::ladder;
  setup.workload.shapes[0].groups = 4096;
  EXPECT_EQ(launch().cores, 128);
  tried.resize(8);
  EXPECT_EQ(tried, (std::vector<uint32_t>{128, 64, 32, 16, 8, 4, 2, 1}));
}

TEST_F(Trainer, ShortLaunchesTrainAcrossRepeatsAndAgainWhenTheyDrift) {
  setup.objective.goal = Goal::energy;
  setup.workload.shapes[0].groups = 1024;
  shared_cycles = [&](uint32_t) { return group_cycles / 16; };
  EXPECT_EQ(launch().cores, 128);
  EXPECT_LE(launch(9).cores, 24);
  EXPECT_EQ(history.stage, History::Stage::settled);
  shared_cycles = [&](uint32_t) { return group_cycles / 4; };
  EXPECT_LE(launch(12).cores, 8);
}

TEST_F(Trainer, ABoundOutranksTheGoal) {
  shared_cycles = [&](uint32_t) { return group_cycles / 16; };
  const uint64_t on_all_cores = 8192 * group_cycles / 16 * (100 + 10 * 128);
  setup.objective = {Goal::time, 0, on_all_cores / 2};
  launch(10);
  EXPECT_LE(history.last.energy, on_all_cores / 2);
  EXPECT_EQ(history.last.cycles, 8192 * group_cycles / 16);
}

TEST_F(Trainer, MeetsABoundAgainWhenTheWorkGrowsPastIt) {
  setup.workload.shapes[0].groups = 1024;
  setup.device.start_energy = log_of(1'000'000);
  start_energy = 1'000'000;
  setup.objective = {Goal::energy, 0, 40 * group_cycles};
  EXPECT_LE(launch(12).cores, 64);
  ASSERT_EQ(history.stage, History::Stage::settled);
  group_cycles *= 4;
  launch(12);
  EXPECT_LE(history.last.cycles, setup.objective.bound);
}

TEST_F(Trainer, EveryLaunchEndsWithinTheChipWhateverItsSizeAndPhases) {
  std::mt19937 random(1);
  for (int chip = 0; chip < 300; ++chip) {
    setup.device.cores_per_cluster = 1 + random() % 12;
    setup.workload = {uint32_t(setup.device.cores_per_cluster * (1 + random() % 16)),
                      1,
                      {{uint32_t(1 + random() % 6000)}}};
    setup.objective.goal = Goal(random() % 3);
    setup.method = Method(random() % 4 == 0);
    shared_cycles = [phase = 1 + random() % 3000, load = random() % 4000](uint32_t group) {
      return group / phase % 2 == 0 ? load : 0;
    };
    history = {};
    launch(6);
    ASSERT_GE(history.last.instructions, setup.workload.shapes[0].groups * group_cycles);
  }
}

TEST_F(Trainer, ABoundThatCannotBeMetGetsTheNearestPlan) {
  setup.objective = {Goal::energy, 0, 1000};
  EXPECT_EQ(launch(10).cores, 128);
  EXPECT_GT(history.best_cost.overrun, 0);
}

TEST_F(Trainer, NoiseOverATenthMarksAKernelUnstableUntilATimeOut) {
  setup.device.is_noisy = true;
  noise = [count = 0]() mutable { return ++count % 2 == 0 ? 1.3 : 1.0; };
  launch(6);
  EXPECT_EQ(history.reason, Reason::unstable);
  noise = [count = 0]() mutable { return ++count % 2 == 0 ? 1.1 : 1.0; };
  launch(98);
  EXPECT_EQ(history.reason, Reason::unstable);
  launch(40);
  EXPECT_EQ(history.reason, Reason::settled);
}

}  // namespace
}  // namespace smyle::scheduler
