#include "platform-cpu/workspace.hpp"

#include <sys/mman.h>

#include <algorithm>

namespace smyle::cpu {
namespace {

constexpr uint64_t granule = 64 << 10;  // A multiple of every page size.

// Pages that are never touched cost nothing, so this is generous. Each variable has a copy for
// each work-item in flight, and the large ones that the cap leaves out are not on the stack.
uint64_t stack_for(const compiler::KernelInfo& kernel) {
  constexpr uint64_t for_spills = 8 << 20;
  constexpr uint64_t items_in_flight = 256;
  return for_spills + items_in_flight * std::min<uint64_t>(kernel.private_bytes, 1 << 20);
}

}  // namespace

std::byte* Scratch::at_least(uint64_t size) {
  if (size > size_ || !memory_) {
    const uint64_t wanted = __builtin_align_up(size + 1, granule);
    size_ = 0;
    memory_.emplace(wanted, "a kernel's private memory");
    size_ = wanted;
  }
  return memory_->data();
}

void Workspace::reserve_stack(const compiler::KernelInfo& kernel) {
  const uint64_t bytes = stack_for(kernel);
  if (bytes <= stack_bytes_) return;
  stack_bytes_ = 0;
  std::byte* guard = stack_.at_least(granule + bytes);
  mprotect(guard, granule, PROT_NONE);
  stack_bytes_ = bytes;
  fiber_.emplace(std::span(guard + granule, bytes));
  fiber_->restart(
      [](void* pointer) {
        for (auto& self = *static_cast<Workspace*>(pointer);; self.fiber_->yield()) {
          self.call_(self.body_);
        }
      },
      this);
}

}  // namespace smyle::cpu
