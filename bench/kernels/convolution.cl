// A 5x5 convolution. Each work-group loads its tile, with a halo, into local memory.
#define TILE 8
#define RADIUS 2
#define SPAN (TILE + 2 * RADIUS)

kernel void convolution(global const float* image, global float* result, constant float* weights,
                        int width, int height) {
  local float tile[SPAN][SPAN];
  int lx = get_local_id(0), ly = get_local_id(1);
  int left = (int)get_group_id(0) * TILE - RADIUS, top = (int)get_group_id(1) * TILE - RADIUS;

  for (int y = ly; y < SPAN; y += TILE) {
    for (int x = lx; x < SPAN; x += TILE) {
      tile[y][x] = image[clamp(top + y, 0, height - 1) * width + clamp(left + x, 0, width - 1)];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  float sum = 0.0f;
  for (int y = 0; y <= 2 * RADIUS; y++) {
    for (int x = 0; x <= 2 * RADIUS; x++) {
      sum += weights[y * (2 * RADIUS + 1) + x] * tile[ly + y][lx + x];
    }
  }
  result[get_global_id(1) * width + get_global_id(0)] = sum;
}
