// Sums an array in two launches: each work-group sums its share, then one group sums those sums.
#include <numeric>

#include "samples/session.hpp"

using namespace smyle::samples;

constexpr auto source = R"(
#define GROUP 64

kernel void reduction(global const uint* values, uint count, global uint* sums) {
  local uint partial[GROUP];
  const uint item = get_local_id(0);

  uint sum = 0;
  for (uint i = get_global_id(0); i < count; i += get_global_size(0)) sum += values[i];
  partial[item] = sum;

  // A tree: at each step, half as many work-items add a pair of sums.
  for (uint active = GROUP / 2; active > 0; active /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < active) partial[item] += partial[item + active];
  }
  if (item == 0) sums[get_group_id(0)] = partial[0];
})";

int main() {
  constexpr cl_uint count = 100'000;
  constexpr cl_uint group_size = 64;
  constexpr cl_uint groups = 128;
  std::vector<cl_uint> values(count);
  for (cl_uint i = 0; i < count; ++i) values[i] = i * i % 1009;

  const Session session;
  const Kernel kernel = session.build_kernel(source, "reduction");
  const Buffer value_buffer = session.upload(values);
  const Buffer group_sums = session.allocate(groups * sizeof(cl_uint));
  const Buffer total = session.allocate(sizeof(cl_uint));

  set_arguments(kernel, value_buffer, count, group_sums);
  session.enqueue(kernel, {groups * group_size}, {group_size});
  // Work-groups cannot wait for each other, but a launch waits for the one before it.
  set_arguments(kernel, group_sums, groups, total);
  session.enqueue(kernel, {group_size}, {group_size});

  const cl_uint sum = session.download<cl_uint>(total, 1)[0];
  return report("reduction", sum != std::accumulate(values.begin(), values.end(), 0U), 1);
}
