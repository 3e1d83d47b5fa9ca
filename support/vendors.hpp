// The folders in which an ICD loader finds its platforms.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace smyle {

inline constexpr const char* system_vendors =
    "/etc/OpenCL/vendors";  // What loaders read by default.

// In order of name. None if the folder cannot be read.
std::vector<std::filesystem::path> icd_files_in(const std::filesystem::path& folder);

// Empty if it cannot be read.
std::string library_named_by(const std::filesystem::path& icd_file);

}  // namespace smyle
