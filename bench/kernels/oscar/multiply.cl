// C = A B, with all three in local memory. One group of 64 by 8 moves over C tile by tile.
#define N 256

kernel void multiply(global const float* in, global float* out, int rounds) {
  local float a[N][N], b[N][N], c[N][N];
  event_t copied = async_work_group_copy(*a, in, N * N, 0);
  copied = async_work_group_copy(*b, in + N * N, N * N, copied);
  wait_group_events(1, &copied);
  for (int round = 0; round < rounds; round++) {
    for (int top = 0; top < N; top += 8) {
      for (int left = 0; left < N; left += 64) {
        int y = top + get_local_id(1), x = left + get_local_id(0);
        float sum = 0;
        for (int k = 0; k < N; k++) sum += a[y][k] * b[k][x];
        c[y][x] = sum;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  copied = async_work_group_copy(out, *c, N * N, 0);
  wait_group_events(1, &copied);
}
