// The count and the largest amount of each key's records, by atomics in global memory.
kernel void group_by(global const int* keys, global const int* amounts, global int* counts,
                     global int* largest, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  atomic_inc(&counts[keys[i]]);
  atomic_max(&largest[keys[i]], amounts[i]);
}
