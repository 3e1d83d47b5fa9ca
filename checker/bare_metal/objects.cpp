#include "checker/bare_metal/objects.hpp"

namespace smyle::checker {

// A pointer just past one object may also be the start of the next, so the access decides.
const Object* object_meant(const Objects& objects, uint32_t base, uint32_t address, uint32_t size) {
  const Object* meant = nullptr;
  for (auto next = objects.upper_bound(base); next != objects.begin();) {
    const Object& object = (--next)->second;
    if (!object.holds(base, 0)) break;
    if (object.holds(address, size)) return &object;
    if (!meant) meant = &object;
  }
  // C forbids a pointer outside its object, but programs make them, as for arrays that start at 1.
  const auto next = objects.upper_bound(address);
  if (meant || next == objects.begin()) return meant;
  return std::prev(next)->second.holds(address, size) ? &std::prev(next)->second : nullptr;
}

}  // namespace smyle::checker
