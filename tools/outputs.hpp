// Whole files. These throw Failure.
#pragma once

#include <filesystem>
#include <string>

namespace smyle::tools {

// Empty if it cannot be read.
std::string read_file(const std::filesystem::path& path);

// By renaming, so that a reader sees the old file or all of the new one.
void replace_file(const std::filesystem::path& path, std::string_view text);

// Whether its name is that of a script or a source file.
bool is_source(const std::filesystem::path& path);

// Refuses an output whose folder is missing, or that is a program: in `smyle run --stats ./program
// ./input`, the flag has taken the program for its value.
void check_output(const std::filesystem::path& path);

// For a page or a trace, it also refuses a stats file, which may have taken hours to make.
void check_drawing(const std::filesystem::path& path);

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

}  // namespace smyle::tools
