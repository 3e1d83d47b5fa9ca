// Runs each test in a process of its own, so that a crash or a hang costs one result.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <map>
#include <string>

#include "conformance/runner/test.hpp"

namespace smyle::conformance {

class Processes {
 public:
  Processes(size_t at_once, unsigned timeout_seconds)
      : at_once_(at_once), timeout_seconds_(timeout_seconds) {}

  // Starts the test when there is room, with its output going to the file `log`.
  void start(const Test& test, const std::string& log, std::function<void(Result)> on_end);
  void finish();

 private:
  struct Running {
    Family family;
    std::string log;
    std::chrono::steady_clock::time_point started;
    std::function<void(Result)> on_end;
  };

  void wait_for_one();

  size_t at_once_;
  unsigned timeout_seconds_;
  std::map<pid_t, Running> running_;
};

}  // namespace smyle::conformance
