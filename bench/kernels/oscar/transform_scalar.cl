// The same FFT by one work-item. It keeps each set of twiddles in registers for all the butterflies
// that share it, and folds the products into the first sums: 24 operations a butterfly.
#define N 2048

// a + w x and a - w x.
void spread(float2 a, float2 w, float2 x, float2* sum, float2* difference) {
  *sum = (float2)(fma(-w.y, x.y, fma(w.x, x.x, a.x)), fma(w.y, x.x, fma(w.x, x.y, a.y)));
  *difference = fma(2.0f, a, -*sum);
}

kernel void transform_scalar(global const float* in, global float* out, int rounds) {
  local float2 data[2][N], twiddles[N / 2][2];
  for (int at = 2; at < N / 2; at++) {
    int size = 1 << (31 - clz(at));
    for (int t = 0; t < 2; t++) {
      float angle = -(t + 1) * (at - size) / (2.0f * size);
      twiddles[at][t] = (float2)(cospi(angle), sinpi(angle));
    }
  }
  for (int i = 0; i < N; i++) data[0][i] = (float2)(in[i], in[N + i]);
  for (int round = 0; round < rounds; round++) {
    for (int i = 0; i < N / 2; i++) {
      float2 even = data[0][i], odd = data[0][i + N / 2];
      data[1][2 * i] = even + odd;
      data[1][2 * i + 1] = even - odd;
    }
#pragma unroll
    for (int pass = 0; pass < 5; pass++) {
      const int size = 2 << 2 * pass;
      for (int k = 0; k < size; k++) {
        float2 once = twiddles[size + k][0], twice = twiddles[size + k][1];
        for (int i = 0; i < N / 4; i += size) {
          local const float2* from = data[~pass & 1] + i + k;
          local float2* to = data[pass & 1] + 4 * i + k;
          float2 even_sum, even_difference, odd_sum, odd_difference, results[4];
          spread(from[0], twice, from[N / 2], &even_sum, &even_difference);
          spread(from[N / 4], twice, from[3 * N / 4], &odd_sum, &odd_difference);
          spread(even_sum, once, odd_sum, &results[0], &results[2]);
          spread(even_difference, (float2)(once.y, -once.x), odd_difference, &results[1],
                 &results[3]);
          for (int t = 0; t < 4; t++) to[t * size] = results[t];
        }
      }
    }
  }
  for (int i = 0; i < N; i++) out[i] = data[0][i].x, out[N + i] = data[0][i].y;
}
