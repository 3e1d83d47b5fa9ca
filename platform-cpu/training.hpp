// Lets the shared trainer choose the threads, blocks and tiles of a long launch that keeps coming
// back. Its cycles are nanoseconds here.
#pragma once

#include "platform-cpu/clock.hpp"
#include "scheduler/history.hpp"

namespace smyle::cpu {

class Training {
 public:
  // Starts afresh from `first` if the code or the workload is not the last launch's.
  scheduler::Plan plan_for(const void* code, const scheduler::Workload& workload,
                           const scheduler::Plan& first);
  // Of the launch that ran under that plan. `busy` is the sum over its threads.
  void note(Nanoseconds elapsed, Nanoseconds busy);

 private:
  const void* code_ = nullptr;
  scheduler::Setup setup_;
  scheduler::History history_;
};

}  // namespace smyle::cpu
