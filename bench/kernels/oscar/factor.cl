// Cholesky's decomposition in local memory, column by column. Each of 64 work-items has a row.
// Matrices are stored by column, and only their lower triangles are used.
#define N 64

kernel void factor(global const float* in, global float* out, int rounds) {
  local float a[N][N], pivot;
  event_t copied = async_work_group_copy(*a, in, N * N, 0);
  wait_group_events(1, &copied);
  const int i = get_local_id(0);
  for (int round = 0; round < rounds; round++) {
    for (int j = 0; j < N; j++) {
      if (i >= j) {
        float rest = a[j][i];
        for (int k = 0; k < j; k++) rest -= a[k][i] * a[k][j];
        a[j][i] = rest;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      if (i == 0) pivot = 1 / sqrt(a[j][j]);
      barrier(CLK_LOCAL_MEM_FENCE);
      if (i >= j) a[j][i] *= pivot;
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  copied = async_work_group_copy(out, *a, N * N, 0);
  wait_group_events(1, &copied);
}
