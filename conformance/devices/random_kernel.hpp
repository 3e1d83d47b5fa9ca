// Random kernels without races, whose every output is fixed by OpenCL C and by Smyle's pinned
// results. Their parameters are:
//
//   table            read by all, at consecutive, strided and gathered places
//   planes, others   planes of a word for each work-item; the two may overlap by whole planes
//   records          record_bytes for each work-item, stored to in parts of every width
//   totals           total_words, updated by atomics whose order does not matter
//   n, salt, scale   scalars, with n from 1 to the number of work-items
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace smyle::conformance {

inline constexpr uint32_t plane_words = 512;  // And so the most work-items.
inline constexpr uint32_t plane_count = 8;
inline constexpr uint32_t record_bytes = 128;
inline constexpr uint32_t total_words = 32;

struct RandomKernel {
  std::string head;
  // A line for each statement, or for the start or end of a block. The kernel stays valid if any
  // statement or whole block is removed.
  std::vector<std::string> body;
  std::string tail;
  std::string options;
  std::vector<size_t> global, local, offset;

  std::string source() const;
};

RandomKernel random_kernel(uint32_t seed);

}  // namespace smyle::conformance
