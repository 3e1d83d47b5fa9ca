// Runs a graph of macro-tasks: by the compiler's schedule if it has no branch, and otherwise by a
// master that hands each task to an idle core once its earliest executable condition holds.
#include "device/hardware.hpp"
#include "device/parallel/launch.hpp"

namespace smyle::device {
namespace {

using scheduler::min;

constexpr uint32_t dismissed = ~0U;

// Only shared operations touch these during a launch.
struct alignas(64) Board {
  uint32_t ended[most_tasks / 32];   // A static schedule's, with a bit for each task.
  uint32_t reports;                  // Two bits for each worker, one for each arm.
  uint32_t orders[most_task_cores];  // A task's number plus one.
} board;

const Task* table_of(const SiteLaunch& launch) {
  return reinterpret_cast<const Task*>(launch.site->tasks);
}

uint64_t bit(uint32_t number) { return uint64_t{1} << number; }

uint32_t run_task(const SiteLaunch& launch, uint32_t number) {
  acquire();
  const uint32_t arm = launch.run(number, 0, 0);
  release();
  return arm;
}

// With fewer cores than the schedule has, each takes several of its lists, in the table's order.
void follow_schedule(const SiteLaunch& launch, uint32_t group) {
  for (const Task* task = table_of(launch); task != table_of(launch) + launch.items; ++task) {
    if (task->core % launch.groups != group) continue;
    for (uint32_t word = 0; word < most_tasks / 32; ++word) {
      const uint32_t needs = task->needs >> 32 * word;
      for (uint32_t seen = 0; (needs & ~seen) != 0;) seen = wait_while(board.ended[word], seen);
    }
    run_task(launch, task->number);
    post<SharedOperation::bit_or>(board.ended[task->number / 32], 1U << task->number % 32);
  }
}

void work(const SiteLaunch& launch, uint32_t worker) {
  for (uint32_t order = 0; (order = wait_while(board.orders[worker], order)) != dismissed;) {
    post<SharedOperation::bit_or>(board.reports, 1U << (2 * worker + run_task(launch, order - 1)));
  }
}

class Dispatcher {
 public:
  explicit Dispatcher(const SiteLaunch& launch)
      : launch_(launch), workers_(launch.groups - 1), everyone_((1U << workers_) - 1) {}

  void run() {
    for (hand_out(); busy_ != 0; hand_out()) take_reports();
    for (uint32_t worker = 0; worker < workers_; ++worker) store(board.orders[worker], dismissed);
  }

 private:
  void hand_out() {
    for (const Task* task = table_of(launch_); task != table_of(launch_) + launch_.items; ++task) {
      if ((taken_ & bit(task->number)) != 0) continue;
      if (task->branch != Task::no_branch && (settled_ & ~took_[task->arm] & bit(task->branch))) {
        taken_ |= bit(task->number);
        settled_ |= bit(task->number);
      } else if ((task->needs & ~settled_) == 0 && busy_ != everyone_) {
        const uint32_t worker = __builtin_ctz(~busy_);
        taken_ |= bit(task->number);
        busy_ |= 1U << worker;
        running_[worker] = task->number;
        store(board.orders[worker], task->number + 1);
      }
    }
  }

  void take_reports() {
    wait_while(board.reports, 0);
    for (uint32_t reports = shared<SharedOperation::swap>(board.reports, 0); reports != 0;
         reports &= reports - 1) {
      const uint32_t report = __builtin_ctz(reports);
      busy_ &= ~(1U << report / 2);
      settled_ |= bit(running_[report / 2]);
      took_[report % 2] |= bit(running_[report / 2]);
    }
  }

  const SiteLaunch& launch_;
  const uint32_t workers_;
  const uint32_t everyone_;
  uint32_t busy_ = 0;
  uint64_t taken_ = 0;
  uint64_t settled_ = 0;  // Ended, or known never to run.
  uint64_t took_[2] = {};
  uint8_t running_[most_task_cores] = {};
};

}  // namespace

uint32_t plan_tasks(const SiteLaunch& launch, uint32_t cores) {
  board = {};
  const Site& site = *launch.site;
  if (site.kind == Site::Kind::static_tasks) return min(cores, site.most_groups);
  return cores < 3 ? 0 : min(min(cores, most_task_cores), site.most_groups + 1);
}

void run_tasks(const SiteLaunch& launch, uint32_t group) {
  if (launch.site->kind == Site::Kind::static_tasks) return follow_schedule(launch, group);
  if (group != 0) return work(launch, group - 1);
  Dispatcher(launch).run();
}

}  // namespace smyle::device
