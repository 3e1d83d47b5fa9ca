// The results so far, appended to a file as they come, so that a stopped run can go on.
#pragma once

#include <fstream>
#include <map>
#include <optional>
#include <string>

#include "conformance/runner/test.hpp"

namespace smyle::conformance {

class Journal {
 public:
  struct Key {
    std::string suite;
    std::string mode;  // The settings and arguments that the test ran with.
    std::string test;

    auto operator<=>(const Key&) const = default;
  };

  // Reads the file, or starts it. Throws if it holds something else.
  explicit Journal(const std::string& path);

  std::optional<Result> find(const Key& key) const;
  void record(const Key& key, Result result);  // A later result replaces an earlier one.

  // In Markdown: a row of counts for each suite and mode, then each test that went wrong.
  std::string table() const;

 private:
  void read_line(const std::string& line);

  std::string path_;
  std::ofstream file_;
  std::map<Key, Result> results_;
};

}  // namespace smyle::conformance
