#pragma once

#include "compiler/jobs.hpp"

namespace smyle::compiler {

// Builds C files into an ELF file for the chip.
struct CProgramRequest {
  static constexpr Job job = Job::c_program;
  using Result = Bytes;

  std::vector<Header> sources;
  std::vector<std::string> options;  // Clang's -I, -D, -U, -W and -std.
  bool optimise = true;
  uint32_t cores = 0;  // SR_NUM_OF_CORES, or zero to leave it to run time.
  bool check = false;  // Instruments it for `smyle check`.

  auto fields() { return std::tie(sources, options, optimise, cores, check); }
};

// The ELF file's name for `main`, and an absolute symbol that holds `cores`.
inline constexpr std::string_view main_symbol = "own.main";
inline constexpr std::string_view cores_symbol = "__smyle_built_for_cores";

}  // namespace smyle::compiler
