// The softmax of each row, one row for each work-group: a maximum, a sum and a division.
#define GROUP 64

float reduce(float value, bool maximum, local float* scratch) {
  int item = get_local_id(0);
  scratch[item] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int stride = GROUP / 2; stride > 0; stride /= 2) {
    if (item < stride) {
      float other = scratch[item + stride];
      scratch[item] = maximum ? fmax(scratch[item], other) : scratch[item] + other;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  float result = scratch[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return result;
}

kernel void softmax(global const float* scores, global float* shares, int columns) {
  local float scratch[GROUP];
  scores += get_group_id(0) * columns;
  shares += get_group_id(0) * columns;

  float largest = -INFINITY;
  for (int i = get_local_id(0); i < columns; i += GROUP) largest = fmax(largest, scores[i]);
  largest = reduce(largest, true, scratch);

  float total = 0.0f;
  for (int i = get_local_id(0); i < columns; i += GROUP) {
    shares[i] = exp(scores[i] - largest);
    total += shares[i];
  }
  total = reduce(total, false, scratch);

  for (int i = get_local_id(0); i < columns; i += GROUP) shares[i] /= total;
}
