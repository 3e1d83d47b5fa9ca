// One step of heat diffusion in three dimensions: a seven-point stencil with fixed faces.
kernel void heat(global const float* now, global float* next, int nx, int ny, int nz, float rate) {
  int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  int i = (z * ny + y) * nx + x;
  if (x == 0 || y == 0 || z == 0 || x == nx - 1 || y == ny - 1 || z == nz - 1) {
    next[i] = now[i];
    return;
  }
  float around =
      now[i - 1] + now[i + 1] + now[i - nx] + now[i + nx] + now[i - nx * ny] + now[i + nx * ny];
  next[i] = now[i] + rate * (around - 6.0f * now[i]);
}
