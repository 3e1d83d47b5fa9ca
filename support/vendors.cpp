#include "support/vendors.hpp"

#include <algorithm>
#include "support/files.hpp"
#include "support/names.hpp"

namespace smyle {

namespace fs = std::filesystem;

std::vector<fs::path> icd_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".icd") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::string library_named_by(const fs::path& icd_file) {
  return std::string(trimmed(read_file_or_nothing(icd_file)));
}

}  // namespace smyle
