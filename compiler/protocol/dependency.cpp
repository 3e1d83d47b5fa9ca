#include "compiler/protocol/dependency.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "support/descriptor.hpp"

namespace smyle::compiler {

Dependency Dependency::observe(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {path, Kind::missing};
  if (S_ISDIR(status.st_mode)) return {path, Kind::folder};
  if (!S_ISREG(status.st_mode)) return {path, Kind::other};
  if (static_cast<uint64_t>(status.st_size) > max_source_bytes) return {path, Kind::too_large};
  const auto bytes = read_whole_file(Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)));
  if (!bytes) return {path, Kind::other};
  return {path, Kind::file, hash(*bytes)};
}

}  // namespace smyle::compiler
