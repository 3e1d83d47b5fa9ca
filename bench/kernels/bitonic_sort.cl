// Each work-group sorts its keys in local memory with a bitonic network.
kernel void bitonic_sort(global uint* keys, local uint* block) {
  uint item = get_local_id(0);
  block[item] = keys[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint run = 2; run <= get_local_size(0); run <<= 1) {
    for (uint distance = run >> 1; distance > 0; distance >>= 1) {
      uint partner = item ^ distance;
      if (partner > item) {
        uint mine = block[item], theirs = block[partner];
        bool rising = (item & run) == 0;
        if ((mine > theirs) == rising) {
          block[item] = theirs;
          block[partner] = mine;
        }
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  keys[get_global_id(0)] = block[item];
}
