#include "tools/installation.hpp"

namespace smyle::tools {

namespace fs = std::filesystem;

fs::path own_path() { return fs::read_symlink("/proc/self/exe"); }

fs::path vendors_folder(const fs::path&) { return own_path().parent_path().parent_path() / "icd"; }

}  // namespace smyle::tools
