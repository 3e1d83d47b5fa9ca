#pragma once

#include "device/launch_block.hpp"

namespace smyle::device {

// Plans the launch, writes its orders and wakes the slaves. The master's own share is left to run.
void lead_kernel(LaunchBlock& launch);

}  // namespace smyle::device
