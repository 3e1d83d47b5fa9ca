#include "host/mapping.hpp"

#include <sys/mman.h>

#include <system_error>

#include "host/error.hpp"

namespace smyle::host {

Mapping::Mapping(size_t size, std::string_view purpose) : size_(size) {
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) {
    throw host::Error(CL_OUT_OF_HOST_MEMORY,
                      "cannot reserve {} MiB of address space for {}: {} (see ulimit -v)",
                      size >> 20, purpose, std::generic_category().message(errno));
  }
  data_ = static_cast<std::byte*>(start);
}

Mapping::~Mapping() { munmap(data_, size_); }

}  // namespace smyle::host
