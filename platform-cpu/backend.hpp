#pragma once

#include "host/backend.hpp"

namespace smyle::cpu {

// The host's own processors, as many as the settings allow.
std::unique_ptr<host::Backend> make_backend();

}  // namespace smyle::cpu
