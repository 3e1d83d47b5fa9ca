// Finds Smyle's other parts from this program's own path, so that the tree can be moved.
#pragma once

#include <filesystem>

namespace smyle::tools {

inline constexpr const char* system_vendors =
    "/etc/OpenCL/vendors";  // What loaders read by default.

std::filesystem::path own_path();
std::filesystem::path library_path();

// What an .icd file names. Empty if it cannot be read.
std::string library_named_by(const std::filesystem::path& icd_file);

// A folder whose only .icd file names our library. Throws Failure.
std::filesystem::path vendors_folder(const std::filesystem::path& cache_dir);

}  // namespace smyle::tools
