// Transposes a matrix through a padded tile, so that both reads and writes run along rows.
#define TILE 16

kernel void transpose(global const float* matrix, global float* transposed, int width, int height) {
  local float tile[TILE][TILE + 1];
  int lx = get_local_id(0), ly = get_local_id(1);
  int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

  if (left + lx < width && top + ly < height) tile[ly][lx] = matrix[(top + ly) * width + left + lx];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (top + lx < height && left + ly < width) {
    transposed[(left + ly) * height + top + lx] = tile[lx][ly];
  }
}
