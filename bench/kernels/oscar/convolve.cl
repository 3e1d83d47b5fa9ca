// A 3 by 3 convolution in local memory. One group of 64 by 8 moves over the image tile by tile.
// The input is the image with a border of one, and then the weights.
#define N 256

kernel void convolve(global const float* in, global float* out, int rounds) {
  local float image[N + 2][N + 2], weights[3][3], result[N][N];
  event_t copied = async_work_group_copy(*image, in, (N + 2) * (N + 2), 0);
  copied = async_work_group_copy(*weights, in + (N + 2) * (N + 2), 9, copied);
  wait_group_events(1, &copied);
  for (int round = 0; round < rounds; round++) {
    for (int top = 0; top < N; top += 8) {
      for (int left = 0; left < N; left += 64) {
        int y = top + get_local_id(1), x = left + get_local_id(0);
        float sum = 0;
        for (int i = 0; i < 3; i++) {
          for (int j = 0; j < 3; j++) sum += weights[i][j] * image[y + i][x + j];
        }
        result[y][x] = sum;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  copied = async_work_group_copy(out, *result, N * N, 0);
  wait_group_events(1, &copied);
}
