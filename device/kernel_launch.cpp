#include "device/kernel_launch.hpp"

#include "device/group_runner.hpp"
#include "device/hardware.hpp"
#include "scheduler/trainer.hpp"

namespace smyle::device {
namespace {

using scheduler::Slice;

// The master's word to its slaves.
struct alignas(64) Orders {
  Slice slice;
  uint32_t number;
  bool is_last;
} orders;

// Only shared operations touch these, and each lies at a slice of its own.
alignas(64) uint32_t newest_orders;
alignas(64) uint32_t tickets;
alignas(64) uint32_t slaves_done;

void run_share(const LaunchBlock& launch, uint32_t core) {
  const Slice& slice = orders.slice;
  const uint32_t team_size = slice.plan.team;
  const uint32_t team = team_size == 1 ? core : core / team_size;
  if (team >= slice.teams) return;
  GroupRunner runner(launch, slice.plan, team, core & (team_size - 1));
  scheduler::deal(
      slice, team, [] { return fetch_add(tickets, 1); },
      [&](uint32_t first, uint32_t count) { runner.run(first, count); });
}

class Master final : public scheduler::Runner {
 public:
  explicit Master(LaunchBlock& launch) : launch_(launch) {}

  uint64_t read(uint32_t counter) override {
    return control<Control::counter>(counter, launch_.setup.objective.component);
  }

  void run(const Slice& slice) override {
    store(slaves_done, 0);
    start(slice, false);
    for (uint32_t done = 0; done != awake_ - 1;) done = wait_while(slaves_done, done);
    // An order to wake would be lost on a core that was dismissed, but is not yet off.
    while (control<Control::cores_on>() != awake_) {
    }
  }

  void note(const scheduler::Observation& trial, scheduler::Reason reason, bool leads) override {
    if (launch_.trial_count == max_trials) return;
    launch_.trials[launch_.trial_count++] = {
        trial.plan, reason, leads, trial.groups, trial.measured.cycles, trial.measured.energy};
  }

  // Slaves beyond the plan's cores power themselves down.
  void start(const Slice& slice, bool is_last) {
    const uint32_t cores = slice.plan.cores;
    orders = {slice, orders.number + 1, is_last};
    if (slice.plan.distribution == scheduler::Distribution::on_demand) store(tickets, 0);
    if (cores > 1 || awake_ > 1) release();
    if (!is_last || awake_ > 1) store(newest_orders, orders.number);
    if (cores > awake_) control<Control::power_on>(awake_, cores - awake_);
    awake_ = cores;
    run_share(launch_, 0);
  }

 private:
  LaunchBlock& launch_;
  uint32_t awake_ = 1;
};

}  // namespace

void lead_kernel(LaunchBlock& launch) {
  Master master(launch);
  master.start(launch.trains ? train(launch.setup, launch.history, master)
                             : whole_launch(launch.setup, launch.history.running),
               true);
}

void follow_kernel(const LaunchBlock& launch, uint32_t core) {
  while (core < orders.slice.plan.cores) {
    run_share(launch, core);
    if (orders.is_last) return;
    const uint32_t number = orders.number;
    acquire();  // The next orders must not come from this core's cache.
    post<SharedOperation::add>(slaves_done, 1);
    wait_while(newest_orders, number);
  }
}

}  // namespace smyle::device
