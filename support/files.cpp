#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include "support/descriptor.hpp"

namespace smyle {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void fail(int error, const std::string& what) {
  throw std::system_error(error, std::generic_category(), what);
}

}  // namespace

std::string read_file(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (!file) fail(errno, "cannot read " + path.string());
  const auto bytes = read_whole_file(file);
  if (!bytes) fail(fs::is_directory(path) ? EISDIR : EIO, "cannot read " + path.string());
  return std::string(text_of(*bytes));
}

std::string read_file_or_nothing(const fs::path& path) try {
  return read_file(path);
} catch (const std::system_error&) {
  return "";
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
