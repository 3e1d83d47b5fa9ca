// The exclusive prefix sum of each block, by sweeping up a tree and down again. A work-item holds
// two elements.
kernel void scan(global const uint* values, global uint* prefixes, local uint* tree) {
  int item = get_local_id(0), n = 2 * get_local_size(0);
  int base = get_group_id(0) * n;
  tree[2 * item] = values[base + 2 * item];
  tree[2 * item + 1] = values[base + 2 * item + 1];

  int span = 1;
  for (int active = n / 2; active > 0; active /= 2, span *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < active) {
      int right = span * (2 * item + 2) - 1;
      tree[right] += tree[right - span];
    }
  }
  if (item == 0) tree[n - 1] = 0;
  for (int active = 1; active < n; active *= 2) {
    span /= 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < active) {
      int right = span * (2 * item + 2) - 1;
      uint left_sum = tree[right - span];
      tree[right - span] = tree[right];
      tree[right] += left_sum;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  prefixes[base + 2 * item] = tree[2 * item];
  prefixes[base + 2 * item + 1] = tree[2 * item + 1];
}
