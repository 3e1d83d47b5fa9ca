// y = A x for a matrix in compressed sparse rows, one row for each work-item.
kernel void sparse_rows(global const int* row_starts, global const int* columns,
                        global const float* values, global const float* x, global float* y,
                        int rows) {
  int row = get_global_id(0);
  if (row >= rows) return;
  float sum = 0.0f;
  for (int i = row_starts[row]; i < row_starts[row + 1]; i++) sum += values[i] * x[columns[i]];
  y[row] = sum;
}
