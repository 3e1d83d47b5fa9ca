#pragma once

#include <chrono>
#include <cstdint>

namespace smyle::cpu {

using Nanoseconds = uint64_t;

inline Nanoseconds now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace smyle::cpu
