// y = A x for a matrix in compressed sparse rows. A team of work-items shares each long row, and
// adds up its parts in local memory.
#define GROUP 64
#define TEAM 16

kernel void sparse_teams(global const int* row_starts, global const int* columns,
                         global const float* values, global const float* x, global float* y,
                         int rows) {
  local float parts[GROUP];
  int item = get_local_id(0);
  int lane = item % TEAM, row = get_global_id(0) / TEAM;

  float sum = 0.0f;
  if (row < rows) {
    int end = row_starts[row + 1];
    for (int i = row_starts[row] + lane; i < end; i += TEAM) sum += values[i] * x[columns[i]];
  }
  parts[item] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int offset = TEAM / 2; offset > 0; offset >>= 1) {
    if (lane < offset) parts[item] += parts[item + offset];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lane == 0 && row < rows) y[row] = parts[item];
}
