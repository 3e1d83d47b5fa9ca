#include "tools/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <iomanip>

#include "support/descriptor.hpp"
#include "support/names.hpp"
#include "tools/command.hpp"

namespace smyle::tools {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
  const auto bytes = read_whole_file(Descriptor(open(path.c_str(), O_RDONLY | O_NONBLOCK)));
  return bytes ? std::string(text_of(*bytes)) : "";
}

void replace_file(const fs::path& path, std::string_view text) {
  // Renaming over a link, or over something like /dev/stdout, would replace that itself.
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  const bool is_direct = fs::exists(status) && !fs::is_regular_file(status);
  const std::string draft =
      is_direct ? path.string() : fmt::format("{}.{}~", path.string(), getpid());
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file && write_file(file, bytes_of(text)) &&
      (is_direct || rename(draft.c_str(), path.c_str()) == 0)) {
    return;
  }
  const int error = errno;
  if (!is_direct) unlink(draft.c_str());
  throw Failure(exit_failed, "cannot write {}: {}", path.string(), std::strerror(error));
}

bool is_source(const fs::path& path) {
  constexpr std::array<std::string_view, 8> extensions = {".py", ".sh", ".c",  ".cl",
                                                          ".jl", ".js", ".rb", ".pl"};
  return std::ranges::count(extensions, lower_case(path.extension().string())) > 0;
}

void check_output(const fs::path& path) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) {
    if (access(fs::absolute(path).parent_path().c_str(), W_OK) == 0) return;
    throw Failure(exit_usage, "cannot write {}: {}", path.string(), std::strerror(errno));
  }
  if (fs::is_directory(path, ignored)) throw Failure(exit_usage, "{} is a folder", path.string());
  if (!fs::is_regular_file(path, ignored)) return;
  const int first = std::ifstream(path).get();
  if (is_source(path) || first == '\x7f' || first == '#') {  // ELF, or a script's #!.
    throw Failure(exit_usage, "{} is a program, and the output would overwrite it", path.string());
  }
}

void check_drawing(const fs::path& path) {
  check_output(path);
  std::string first_key;
  if (fs::is_regular_file(path)) std::ifstream(path) >> std::setw(10) >> first_key;
  if (first_key == R"({"format":)") {
    throw Failure(exit_usage, "{} holds stats, and the output would overwrite it", path.string());
  }
}

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) throw Failure(exit_failed, "TMPDIR must name a folder: {}", error.message());
  std::string name = fs::absolute(parent) / "smyle-XXXXXX";
  if (!mkdtemp(name.data())) {
    throw Failure(exit_failed, "cannot make {}: {}", name, std::strerror(errno));
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace smyle::tools
