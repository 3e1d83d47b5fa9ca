// C = A B by one work-item, which keeps a 4 by 4 tile of C in registers.
#define N 256
#define EACH(index, count) _Pragma("unroll") for (int index = 0; index < count; index++)

kernel void multiply_scalar(global const float* in, global float* out, int rounds) {
  local float a[N][N], b[N][N], c[N][N];
  event_t copied = async_work_group_copy(*a, in, N * N, 0);
  copied = async_work_group_copy(*b, in + N * N, N * N, copied);
  wait_group_events(1, &copied);
  for (int round = 0; round < rounds; round++) {
    for (int top = 0; top < N; top += 4) {
      for (int left = 0; left < N; left += 4) {
        float sums[4][4] = {};
        for (int depth = 0; depth < N; depth += 4) {
          EACH(k, 4)
          EACH(y, 4) EACH(x, 4) sums[y][x] += a[top + y][depth + k] * b[depth + k][left + x];
        }
        EACH(y, 4) EACH(x, 4) c[top + y][left + x] = sums[y][x];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  copied = async_work_group_copy(out, *c, N * N, 0);
  wait_group_events(1, &copied);
}
