#include "bench/scratch.hpp"

#include "support/files.hpp"

namespace smyle::bench {

std::string scratch_path(const std::string& name) {
  static const TemporaryFolder folder;
  return folder.path() / name;
}

}  // namespace smyle::bench
