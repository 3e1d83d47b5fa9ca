#pragma once

#include "host/backend.hpp"

namespace smyle::cpu {

host::DeviceProperties describe_host(uint32_t threads);

}  // namespace smyle::cpu
