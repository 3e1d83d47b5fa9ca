// A complex FFT in local memory, in Stockham's order: one pass of radix 2, then five of radix 4.
// Real parts come before imaginary ones. Each of 512 work-items has one butterfly of a pass.
#define N 2048

float2 turned(float re, float im, local const float twiddles[2][N / 2], int at) {
  float c = twiddles[0][at], s = twiddles[1][at];
  return (float2)(re * c - im * s, re * s + im * c);
}

kernel void transform(global const float* in, global float* out, int rounds) {
  local float data[2][2][N], twiddles[3][2][N / 2];
  const int i = get_local_id(0);
  // Those of the pass that joins transforms of `size` points start at that index.
  for (int at = i + 2; at < N / 2; at += N / 4) {
    int size = 1 << (31 - clz(at));
    for (int t = 0; t < 3; t++) {
      float angle = -(t + 1) * (at - size) / (2.0f * size);
      twiddles[t][0][at] = cospi(angle);
      twiddles[t][1][at] = sinpi(angle);
    }
  }
  event_t copied = async_work_group_copy(**data, in, 2 * N, 0);
  wait_group_events(1, &copied);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int round = 0; round < rounds; round++) {
    for (int part = 0; part < 2; part++) {
      for (int side = 0; side < 2; side++) {
        int at = i + side * N / 4;
        float even = data[0][part][at], odd = data[0][part][at + N / 2];
        data[1][part][2 * at] = even + odd;
        data[1][part][2 * at + 1] = even - odd;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int size = 2, from = 1; size < N; size *= 4, from ^= 1) {
      local const float *re = data[from][0] + i, *im = data[from][1] + i;
      int k = i & (size - 1);
      float2 a = (float2)(re[0], im[0]);
      float2 b = turned(re[N / 4], im[N / 4], twiddles[0], size + k);
      float2 c = turned(re[N / 2], im[N / 2], twiddles[1], size + k);
      float2 d = turned(re[3 * N / 4], im[3 * N / 4], twiddles[2], size + k);
      float2 quarter = (float2)(b.y - d.y, d.x - b.x);
      float2 results[4] = {(a + c) + (b + d), (a - c) + quarter, (a + c) - (b + d),
                           (a - c) - quarter};
      for (int t = 0; t < 4; t++) {
        data[from ^ 1][0][4 * (i - k) + k + t * size] = results[t].x;
        data[from ^ 1][1][4 * (i - k) + k + t * size] = results[t].y;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  copied = async_work_group_copy(out, **data, 2 * N, 0);
  wait_group_events(1, &copied);
}
