// Escape times over the Mandelbrot set: neighbouring work-items loop for very different times.
kernel void mandelbrot(global int* escape_times, int width, int height, int limit) {
  int column = get_global_id(0), row = get_global_id(1);
  float real = -2.0f + 2.75f * column / width, imaginary = -1.25f + 2.5f * row / height;
  float x = 0.0f, y = 0.0f;
  int steps = 0;
  while (x * x + y * y <= 4.0f && steps < limit) {
    float next_x = x * x - y * y + real;
    y = 2.0f * x * y + imaginary;
    x = next_x;
    steps++;
  }
  escape_times[row * width + column] = steps;
}
