#pragma once

#include "device/parallel/site.hpp"

namespace smyle::device {

// The one launch that `main` is making. Launches do not nest: their code makes none.
struct alignas(64) SiteLaunch {
  Site* site;
  void* frame;
  uint32_t items;  // Iterations or tasks.
  uint32_t groups;
  uint32_t work;
  // A do-all group's iterations, as a whole number and a fraction of 2^16.
  uint32_t each;
  uint32_t fraction;

  uint32_t run(uint32_t first, uint32_t end, uint32_t part) const {
    return reinterpret_cast<Body>(site->body)(frame, first, end, part);
  }
};

// Each `plan_` gives how many groups to launch, on `cores` at most, and resets what they share.
uint32_t plan_do_across(const SiteLaunch& launch, uint32_t inner_steps, uint32_t cores);
void run_do_across(const SiteLaunch& launch, uint32_t group);

uint32_t plan_tasks(const SiteLaunch& launch, uint32_t cores);
void run_tasks(const SiteLaunch& launch, uint32_t group);

}  // namespace smyle::device
