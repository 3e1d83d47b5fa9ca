// Whole files. These throw std::system_error, which names the file.
#pragma once

#include <sys/stat.h>
#include <filesystem>
#include <string>

namespace smyle {

std::string read_file(const std::filesystem::path& path);

// Empty unless it is a regular file that can be read. So a pipe cannot make it wait.
std::string read_file_or_nothing(const std::filesystem::path& path);

// By renaming, so that a reader sees the old file or all of the new one.
void replace_file(const std::filesystem::path& path, std::string_view text);

// Whether it is this user's, and no other may write it.
bool is_private(const struct stat& status);

// A new folder, private to the user, that is removed with its contents.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace smyle
