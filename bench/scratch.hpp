#pragma once

#include <string>

namespace smyle::bench {

// A path in a private folder, which is removed when the process ends.
std::string scratch_path(const std::string& name);

}  // namespace smyle::bench
