#pragma once

#include "device/memory_map.hpp"

namespace smyle::sim {

// The line that an address names for the L2 and DRAM. The windows lie beyond what cores can name,
// and an odd spacing starts each core's, program's and launch's at another slice and set.
inline uint64_t physical_line(uint32_t address, uint32_t line_shift, uint32_t core,
                              uint32_t program, uint32_t launch = 0) {
  constexpr uint64_t window_lines = (uint64_t{1} << 22) + 1237;
  const uint64_t launch_window =
      address >= device::launch_block_base ? launch * ((uint64_t{1} << 44) + 1237) : 0;
  const bool is_program =
      address - device::program_base < device::program_end - device::program_base;
  const uint64_t window = address >= device::private_base
                              ? (uint64_t{1} << 56) + core * window_lines
                          : is_program ? (uint64_t{1} << 40) + program * window_lines
                                       : launch_window;
  return window + (address >> line_shift);
}

}  // namespace smyle::sim
