#pragma once

#include <stdint.h>

namespace smyle::device {

// How much of the heap has ever been handed out, from its start.
uint32_t heap_bytes_used();

}  // namespace smyle::device
