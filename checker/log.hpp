// Carries findings from every process under `smyle check` to that command, through a file that they
// all append to. So a finding outlives a process that is killed, and one that hides its stderr.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "support/descriptor.hpp"

namespace smyle::checker {

inline constexpr const char* log_variable = "SMYLE_CHECK";  // Holds the file's path.

bool is_asked_for();

struct Entry {
  enum class Kind : uint8_t { fault, checked, incomplete };

  Kind kind = Kind::fault;
  std::string key;  // Entries with the same key say the same, perhaps of other work-items.
  std::string text;

  auto fields() { return std::tie(kind, key, text); }
};

// With no log to add to, it prints any text on stderr.
void add_to_log(const Entry& entry);

class LogReader {
 public:
  explicit LogReader(const std::string& path);  // Makes the file. Throws std::system_error.

  std::vector<Entry> new_entries();

 private:
  Descriptor file_;
  Bytes unread_;
};

}  // namespace smyle::checker
