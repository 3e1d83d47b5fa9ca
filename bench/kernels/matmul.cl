// C = A B through tiles in local memory. A is rows x depth, and B is depth x columns.
#define TILE 8

kernel void matmul(global const float* a, global const float* b, global float* c, int columns,
                   int depth) {
  local float a_tile[TILE][TILE];
  local float b_tile[TILE][TILE];
  int tx = get_local_id(0), ty = get_local_id(1);
  int column = get_global_id(0), row = get_global_id(1);

  float sum = 0.0f;
  for (int t = 0; t < depth / TILE; t++) {
    a_tile[ty][tx] = a[row * depth + t * TILE + tx];
    b_tile[ty][tx] = b[(t * TILE + ty) * columns + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++) sum += a_tile[ty][k] * b_tile[k][tx];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * columns + column] = sum;
}
