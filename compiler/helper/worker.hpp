#pragma once

#include "support/descriptor.hpp"

namespace smyle::compiler {

// Takes one order from the socket, does it within its limits, answers, and exits. The status is
// zero if it answered.
[[noreturn]] void work(const Descriptor& socket);

}  // namespace smyle::compiler
