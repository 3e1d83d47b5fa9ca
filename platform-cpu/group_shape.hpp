#pragma once

#include "host/backend.hpp"
#include "platform-cpu/build.hpp"
#include "scheduler/work_group.hpp"

namespace smyle::cpu {

using Range = scheduler::NdRange<uint64_t>;

// Cuts a launch into groups. The program's own size is used if the kernel could tell the
// difference. The result depends on nothing but the arguments, so that builds for it can be cached.
Range shape_groups(const host::Launch& launch, const Entry& kernel, uint32_t threads);

}  // namespace smyle::cpu
