// Counts how often each byte occurs. A work-group counts in local memory, where atomic operations
// are cheap, and adds its counts to the global ones once at the end.
#include <cmath>

#include "samples/session.hpp"

using namespace smyle::samples;

constexpr auto source = R"(
#define BINS 256

kernel void histogram(global const uchar* bytes, uint count, global uint* bins) {
  local uint group_bins[BINS];
  const uint first = get_local_id(0), step = get_local_size(0);

  for (uint bin = first; bin < BINS; bin += step) group_bins[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint i = get_global_id(0); i < count; i += get_global_size(0)) {
    atomic_inc(&group_bins[bytes[i]]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint bin = first; bin < BINS; bin += step) {
    if (group_bins[bin] != 0) atomic_add(&bins[bin], group_bins[bin]);
  }
})";

int main() {
  constexpr cl_uint count = 200'000;
  constexpr size_t bin_count = 256;
  constexpr size_t group_size = 64;
  constexpr size_t groups = 128;
  std::vector<cl_uchar> bytes(count);
  std::vector<cl_uint> expected(bin_count);
  for (cl_uint i = 0; i < count; ++i) {
    bytes[i] = static_cast<cl_uchar>(128 + 127 * std::sin(i) * std::sin(i / 100.0));
    ++expected[bytes[i]];
  }

  const Session session;
  const Kernel kernel = session.build_kernel(source, "histogram");
  const Buffer byte_buffer = session.upload(bytes);
  const Buffer bin_buffer = session.upload(std::vector<cl_uint>(bin_count, 0));
  set_arguments(kernel, byte_buffer, count, bin_buffer);
  session.enqueue(kernel, {groups * group_size}, {group_size});
  const auto bins = session.download<cl_uint>(bin_buffer, bin_count);

  size_t wrong = 0;
  for (size_t bin = 0; bin < bin_count; ++bin) wrong += bins[bin] != expected[bin];
  return report("histogram", wrong, bin_count);
}
