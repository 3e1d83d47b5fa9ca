// Each work-group sums its elements by a tree in local memory.
kernel void tree_sum(global const int* values, global int* sums, local int* scratch, uint n) {
  uint item = get_local_id(0), i = get_global_id(0);
  scratch[item] = i < n ? values[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint stride = get_local_size(0) / 2; stride > 0; stride >>= 1) {
    if (item < stride) scratch[item] += scratch[item + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (item == 0) sums[get_group_id(0)] = scratch[0];
}
