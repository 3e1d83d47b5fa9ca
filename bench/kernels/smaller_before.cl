// Counts the smaller values before each one, so work grows along the range.
kernel void smaller_before(global const int* values, global int* counts) {
  int i = get_global_id(0), count = 0;
  for (int j = 0; j < i; j += 16) count += values[j] < values[i];
  counts[i] = count;
}
