// Chooses how each launch is divided, by trying plans on its real work. It is freestanding and uses
// only integers, so the chip's master core runs it and pays for it.
#pragma once

#include "scheduler/division.hpp"
#include "scheduler/history.hpp"

namespace smyle::scheduler {

// The device's side.
class Runner {
 public:
  virtual uint64_t read(uint32_t counter) = 0;  // Of a Measurement since the launch began.
  // Returns once the groups have run.
  virtual void run(const Slice& slice) = 0;
  // Tells of a slice that was measured, and whether its plan then led.
  virtual void note(const Observation& trial, Reason reason, bool leads) = 0;

 protected:
  ~Runner() = default;
};

inline Slice whole_launch(const Setup& setup, const Plan& plan) {
  return {plan, 0, setup.workload.shapes[plan.shape].groups};
}

Slice train_unsettled(const Setup& setup, History& history, Runner& runner);

// Runs any trials on the launch's first groups, and gives the rest for the device to run. That is
// never empty. A settled launch touches no more code than this.
inline Slice train(const Setup& setup, History& history, Runner& runner) {
  const uint64_t cycles = history.last.cycles;
  if (history.stage != History::Stage::settled || --history.launches_to_recheck == 0 ||
      cycles < history.least_cycles || cycles > history.most_cycles) [[unlikely]] {
    return train_unsettled(setup, history, runner);
  }
  return whole_launch(setup, history.running);
}

}  // namespace smyle::scheduler
