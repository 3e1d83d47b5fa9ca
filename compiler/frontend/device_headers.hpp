#pragma once

#include "compiler/frontend/source_files.hpp"

namespace smyle::compiler {

inline constexpr const char* device_headers_folder = "/<smyle>/include";

// Those of device/include, and Clang's freestanding ones. The helper carries them.
std::vector<MemoryFile> device_headers();

}  // namespace smyle::compiler
