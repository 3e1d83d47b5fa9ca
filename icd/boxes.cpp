#include "icd/boxes.hpp"

#include "icd/entry.hpp"

namespace smyle::icd {

using host::Box;
using host::Buffer;
using host::Extent;

namespace {

struct Layout {
  size_t offset;
  size_t size;  // From the first byte to the last.
  size_t row_pitch;
  size_t slice_pitch;
};

size_t multiply_add(size_t count, size_t pitch, size_t start = 0) {
  size_t result = 0;
  if (__builtin_mul_overflow(count, pitch, &result) ||
      __builtin_add_overflow(result, start, &result)) {
    throw Error(CL_INVALID_VALUE, "the region lies beyond the address space");
  }
  return result;
}

Layout checked_layout(const Place& place, const Extent& extent) {
  const size_t* origin = required(place.origin, "an origin");
  const size_t row_pitch = place.row_pitch != 0 ? place.row_pitch : extent[0];
  const size_t slice_bytes = multiply_add(extent[1], row_pitch);
  const size_t slice_pitch = place.slice_pitch != 0 ? place.slice_pitch : slice_bytes;
  if (row_pitch < extent[0] || slice_pitch < slice_bytes) {
    throw Error(CL_INVALID_VALUE, "pitches of {} and {} are too small for {} rows of {} bytes",
                row_pitch, slice_pitch, extent[1], extent[0]);
  }
  const auto address = [&](size_t x, size_t y, size_t z) {
    return multiply_add(z, slice_pitch, multiply_add(y, row_pitch, x));
  };
  return {address(origin[0], origin[1], origin[2]),
          address(extent[0], extent[1] - 1, extent[2] - 1), row_pitch, slice_pitch};
}

}  // namespace

// A rectangle cannot be empty, though a plain range may be.
Extent checked_extent(const size_t* region) {
  required(region, "region");
  const Extent extent{region[0], region[1], region[2]};
  if (std::ranges::count(extent, 0) > 0) throw Error(CL_INVALID_VALUE, "the region is empty");
  return extent;
}

Box box_in(Buffer& buffer, const Place& place, const Extent& extent) {
  const Layout layout = checked_layout(place, extent);
  buffer.check_range(layout.offset, layout.size);
  return {&buffer, buffer.bytes().data() + layout.offset, layout.row_pitch, layout.slice_pitch};
}

Box box_in(const void* memory, const Place& place, const Extent& extent) {
  const Layout layout = checked_layout(place, extent);
  auto* start = static_cast<std::byte*>(const_cast<void*>(required(memory, "the host pointer")));
  return {nullptr, start + layout.offset, layout.row_pitch, layout.slice_pitch};
}

}  // namespace smyle::icd
