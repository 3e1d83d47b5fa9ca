#pragma once

#include "host/backend.hpp"

namespace smyle::cpu {

// A buffer's storage. Large ones lie on huge pages, and successive ones start in different cache
// sets, so that a kernel that walks several in step does not evict its own lines.
std::unique_ptr<host::Allocation> allocate_buffer(uint64_t size);

}  // namespace smyle::cpu
