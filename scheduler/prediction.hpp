#pragma once

#include "scheduler/setup.hpp"

namespace smyle::scheduler {

// Some groups that ran under a plan.
struct Observation {
  Plan plan;
  uint32_t groups = 0;
  Measurement measured;
  bool includes_waking = true;
};

uint32_t wake_cycles(const DeviceFacts& device, uint32_t cores);

// The stalls beyond what the same trips would take on an idle chip.
uint64_t queueing_cycles(const DeviceFacts& device, const Measurement& measured);

// The energy that went on being switched on.
uint64_t leakage_of(const DeviceFacts& device, const Measurement& measured);

// Whether most of the cores' instructions went on starting and stopping.
bool is_mostly_startup(const Observation& seen);

// Whether something that they share set the pace.
bool is_saturated(const DeviceFacts& device, const Observation& seen);

struct Prediction {
  uint32_t cores = 0;
  uint32_t team = 1;
  Log gain = 0;
};

// The core count that should cost least for a whole launch, judging by one observation. A core's
// own time is execution and idle-chip trips. If cores also queued for long, something shared was
// the limit, and fewer cores would have been as quick.
Prediction predict_cores(const Setup& setup, const Observation& seen);

}  // namespace smyle::scheduler
