// For each 4x4 block of a frame, the shift that best matches the frame before, by the sum of
// absolute differences.
#define BLOCK 4

kernel void motion_search(global const uchar* frame, global const uchar* previous,
                          global int2* motion, int width, int height, int reach) {
  int left = get_global_id(0) * BLOCK, top = get_global_id(1) * BLOCK;
  uint best_cost = UINT_MAX;
  int2 best = (int2)(0, 0);
  for (int dy = -reach; dy <= reach; dy++) {
    for (int dx = -reach; dx <= reach; dx++) {
      if (left + dx < 0 || top + dy < 0 || left + dx + BLOCK > width || top + dy + BLOCK > height) {
        continue;
      }
      uint cost = 0;
      for (int y = top; y < top + BLOCK; y++) {
        for (int x = left; x < left + BLOCK; x++) {
          cost += abs(frame[y * width + x] - previous[(y + dy) * width + x + dx]);
        }
      }
      if (cost < best_cost) {
        best_cost = cost;
        best = (int2)(dx, dy);
      }
    }
  }
  motion[get_global_id(1) * get_global_size(0) + get_global_id(0)] = best;
}
