// The decomposition by one work-item, which keeps eight rows' sums in registers.
#define N 64
#define EACH(index, count) _Pragma("unroll") for (int index = 0; index < count; index++)

#define TAKE_ROWS(count)                                \
  for (; i + count <= N; i += count) {                  \
    float rests[count];                                 \
    EACH(r, count) rests[r] = a[j][i + r];              \
    for (int k = 0; k < j; k++) {                       \
      EACH(r, count) rests[r] -= a[k][i + r] * a[k][j]; \
    }                                                   \
    if (i == j) pivot = 1 / sqrt(rests[0]);             \
    EACH(r, count) a[j][i + r] = rests[r] * pivot;      \
  }

kernel void factor_scalar(global const float* in, global float* out, int rounds) {
  local float a[N][N];
  event_t copied = async_work_group_copy(*a, in, N * N, 0);
  wait_group_events(1, &copied);
  for (int round = 0; round < rounds; round++) {
    for (int j = 0; j < N; j++) {
      float pivot = 0;
      int i = j;
      TAKE_ROWS(8)
      TAKE_ROWS(4)
      TAKE_ROWS(2)
      TAKE_ROWS(1)
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  copied = async_work_group_copy(out, *a, N * N, 0);
  wait_group_events(1, &copied);
}
