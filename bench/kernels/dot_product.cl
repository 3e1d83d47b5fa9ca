// A dot product in double precision: a strided loop, then a tree with interleaved pairs.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void dot_product(global const double* a, global const double* b, global double* sums,
                        local double* scratch, int n) {
  int item = get_local_id(0), size = get_local_size(0);
  double sum = 0.0;
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) sum += a[i] * b[i];
  scratch[item] = sum;

  for (int stride = 1; stride < size; stride *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item % (2 * stride) == 0) scratch[item] += scratch[item + stride];
  }
  if (item == 0) sums[get_group_id(0)] = scratch[0];
}
