#pragma once

#include "platform-cpu/crew.hpp"
#include "platform-cpu/shares.hpp"
#include "platform-cpu/specialiser.hpp"
#include "platform-cpu/training.hpp"
#include "platform-cpu/width_trial.hpp"
#include "platform-cpu/workspace.hpp"

namespace smyle::cpu {

// What a device and its sub-devices share. One command uses it at a time.
struct Machine {
  explicit Machine(uint32_t threads) : crew(threads), shares(threads), workspaces(threads) {}

  Crew crew;
  Shares shares;
  std::vector<Workspace> workspaces;
};

// What the device remembers of a kernel between launches.
struct Kernel {
  Specialiser specialiser;
  LaunchFacts facts;
  double nanoseconds_per_item = 0;  // On one thread, in the last launch. Zero before the first.
  Training training;
  WidthTrial widths;
  const Entry* on_trial = nullptr;
};

void run_kernel(const host::Launch& launch, Kernel& kernel, Machine& machine, uint32_t threads);

}  // namespace smyle::cpu
