#pragma once

#include <cstdio>
#include <string_view>

namespace smyle {

// Prints one line on stderr, under our name.
inline void tell_user(std::string_view message) {
  std::fprintf(stderr, "smyle: %.*s\n", static_cast<int>(message.size()), message.data());
}

}  // namespace smyle
