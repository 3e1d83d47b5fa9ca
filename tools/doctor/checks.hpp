#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace smyle::tools {

struct Finding {
  enum class Level { ok, note, problem };

  Level level = Level::ok;
  std::string text;
};

using Findings = std::vector<Finding>;

// Would a program that was started in this environment, without `smyle run`, find Smyle?
Findings check_shell();

// Loads our library into this process, and builds a kernel with it.
Findings check_platform();

// `traces` holds what glibc's LD_DEBUG=files wrote for each of the program's processes.
Findings check_program(const std::string& program, const std::filesystem::path& traces);

}  // namespace smyle::tools
