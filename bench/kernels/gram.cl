// The upper triangle of the products of a table's columns, in double precision. It walks down the
// columns, and keeps each running sum in global memory.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void gram(global const double* table, global double* products, int columns, int rows) {
  int j = get_global_id(0), i = get_global_id(1);
  if (j < i) return;
  products[i * columns + j] = 0.0;
  for (int row = 0; row < rows; row++) {
    products[i * columns + j] += table[row * columns + i] * table[row * columns + j];
  }
  products[i * columns + j] /= rows;
}
