// The histogram of an image's bytes: atomics in local memory, merged by atomics in global memory.
#define BINS 256

kernel void histogram(global const uchar* pixels, global uint* counts, uint n) {
  local uint bins[BINS];
  for (int i = get_local_id(0); i < BINS; i += get_local_size(0)) bins[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&bins[pixels[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_local_id(0); i < BINS; i += get_local_size(0)) atomic_add(&counts[i], bins[i]);
}
