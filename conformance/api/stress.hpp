#pragma once

#include <string>
#include <vector>

namespace smyle::conformance {

inline std::vector<std::string> arguments;  // Those after the name of the run.

inline size_t argument(size_t index, size_t fallback) {
  return index < arguments.size() ? std::stoul(arguments[index]) : fallback;
}

}  // namespace smyle::conformance
