// y += A x, one row for each work-item, with the running sum kept in global memory.
kernel void matvec(global const float* a, global const float* x, global float* y, int rows,
                   int columns) {
  int row = get_global_id(0);
  if (row < rows) {
    for (int j = 0; j < columns; j++) y[row] += a[row * columns + j] * x[j];
  }
}
