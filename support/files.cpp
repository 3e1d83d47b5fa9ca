#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include "support/descriptor.hpp"

namespace smyle {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void fail(int error, const std::string& what) {
  throw std::system_error(error, std::generic_category(), what);
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || fs::is_directory(path)) fail(file ? EISDIR : errno, "cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string read_file_or_nothing(const fs::path& path) {
  const auto bytes =
      read_whole_file(Descriptor(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)));
  return bytes ? std::string(text_of(*bytes)) : "";
}

void replace_file(const fs::path& path, std::string_view text) {
  // A link stays, and its file is replaced. But /dev/stdout stands for a descriptor that is open.
  const bool is_stream = path.native().starts_with("/dev/std") ||
                         path.native().starts_with("/dev/fd/") ||
                         path.native().starts_with("/proc/");
  std::error_code ignored;
  const fs::path target = is_regular_file(path, ignored) && !is_stream ? canonical(path) : path;
  const fs::file_status status = fs::symlink_status(target, ignored);
  const bool is_direct = fs::exists(status) && !fs::is_regular_file(status);
  const std::string draft =
      is_direct ? target.string() : fmt::format("{}.{}~", target.string(), getpid());
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file && write_file(file, bytes_of(text)) &&
      (is_direct || rename(draft.c_str(), target.c_str()) == 0)) {
    return;
  }
  const int error = errno;
  if (!is_direct) unlink(draft.c_str());
  fail(error, "cannot write " + path.string());
}

bool is_private(const struct stat& status) {
  return status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) fail(error.value(), "TMPDIR must name a folder");
  std::string name = fs::absolute(parent) / "smyle-XXXXXX";
  if (!mkdtemp(name.data())) fail(errno, "cannot make a folder in " + parent.string());
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace smyle
