// A 3x3 median filter, by sorting a private array as far as its middle.
kernel void median(global const uchar* image, global uchar* result, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  uchar window[9];
  int count = 0;
  for (int dy = -1; dy <= 1; dy++) {
    for (int dx = -1; dx <= 1; dx++) {
      window[count++] = image[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
    }
  }
  for (int i = 0; i <= 4; i++) {
    for (int j = i + 1; j < 9; j++) {
      uchar low = min(window[i], window[j]);
      window[j] = max(window[i], window[j]);
      window[i] = low;
    }
  }
  result[y * width + x] = window[4];
}
