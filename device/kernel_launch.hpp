#pragma once

#include "device/launch_block.hpp"

namespace smyle::device {

// The master plans the launch and starts the slaves. Every core then runs its share.
void lead_kernel(LaunchBlock& launch);
void follow_kernel(const LaunchBlock& launch, uint32_t core);

}  // namespace smyle::device
