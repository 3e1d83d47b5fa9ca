#pragma once

#include "platform-sim/core/core.hpp"

namespace smyle::sim {

// Serves the device::FormatRequest at `address`. Gives the text's length.
int32_t format_for_guest(const Core& core, uint32_t address);

}  // namespace smyle::sim
