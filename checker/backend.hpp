#pragma once

#include "host/backend.hpp"

namespace smyle::checker {

// A device with the limits of `original`, which runs kernels on the host and checks them.
std::unique_ptr<host::Backend> make_backend(host::DeviceProperties original);

}  // namespace smyle::checker
