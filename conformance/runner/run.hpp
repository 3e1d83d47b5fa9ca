// Runs the chosen tests that have no result yet.
#pragma once

#include <string>
#include <vector>

#include "conformance/runner/test.hpp"

namespace smyle::conformance {

struct Options {
  std::string results = "conformance-results";  // A folder for the journal and the logs.
  std::vector<std::string> only;                // Shell patterns for test names. Empty means all.
  std::vector<std::string> except;
  std::vector<std::string> arguments;  // For each test's program.
  unsigned timeout_seconds = 600;
  unsigned jobs = 1;
  bool retry = false;  // Runs again what went wrong before.
  bool fresh = false;  // Runs again whatever came of it before.
};

// Prints each result and then the table. True if every chosen test passed or skipped itself.
bool run_suites(Family family, const std::string& root, const std::vector<std::string>& suites,
                const Options& options);

void print_table(const Options& options);

}  // namespace smyle::conformance
