#include "bench/files.hpp"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace smyle::bench {
namespace {

void require(bool success, const std::string& what) {
  if (!success) throw std::system_error(errno, std::generic_category(), what);
}

struct ScratchFolder {
  ScratchFolder() { require(mkdtemp(path.data()) != nullptr, "cannot create " + path); }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::string path = std::filesystem::temp_directory_path() / "smyle-bench-XXXXXX";
};

}  // namespace

Bytes read_file(const std::string& path) {
  Bytes bytes(std::filesystem::file_size(path));
  std::ifstream file(path, std::ios::binary);
  file.read(reinterpret_cast<char*>(bytes.data()), bytes.size());
  require(file.good(), "cannot read " + path);
  return bytes;
}

void write_file(const std::string& path, ByteView bytes) {
  std::ofstream file(path, std::ios::binary);
  file << text_of(bytes) << std::flush;
  require(file.good(), "cannot write " + path);
}

std::string scratch_path(const std::string& name) {
  static const ScratchFolder folder;
  return folder.path + "/" + name;
}

}  // namespace smyle::bench
