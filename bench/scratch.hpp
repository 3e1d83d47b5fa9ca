#pragma once

#include <string>

#include "support/bytes.hpp"

namespace smyle::bench {

// Both throw std::system_error.
Bytes read_file(const std::string& path);
void write_file(const std::string& path, ByteView bytes);

// A path in a private folder, which is removed when the process ends.
std::string scratch_path(const std::string& name);

}  // namespace smyle::bench
