// One test of an outside suite, and what came of it.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace smyle::conformance {

enum class Family { cts, piglit };

struct Test {
  Family family;
  std::string suite;
  std::string name;
  std::vector<std::string> command;  // The program's absolute path, then its arguments.
};

enum class Outcome { pass, skip, fail, crash, timeout };

inline constexpr auto outcome_names =
    std::to_array<std::string_view>({"pass", "skip", "fail", "crash", "timeout"});

inline bool is_good(Outcome outcome) {
  return outcome == Outcome::pass || outcome == Outcome::skip;
}

struct Result {
  Outcome outcome;
  double seconds;
};

}  // namespace smyle::conformance
