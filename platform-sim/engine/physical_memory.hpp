#pragma once

#include "device/memory_map.hpp"

namespace smyle::sim {

// The line that an address names for the L2 and DRAM. The two windows lie beyond what cores can
// name, and an odd spacing starts each core's and each program's at another slice and set.
inline uint64_t physical_line(uint32_t address, uint32_t line_shift, uint32_t core,
                              uint32_t program) {
  constexpr uint64_t window_lines = (uint64_t{1} << 22) + 1237;
  const bool is_program =
      address - device::program_base < device::program_end - device::program_base;
  const uint64_t window = address >= device::private_base
                              ? (uint64_t{1} << 56) + core * window_lines
                          : is_program ? (uint64_t{1} << 40) + program * window_lines
                                       : 0;
  return window + (address >> line_shift);
}

}  // namespace smyle::sim
