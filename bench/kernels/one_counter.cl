// Every work-item adds to the same word.
kernel void one_counter(global const int* values, global int* total) {
  atomic_add(total, values[get_global_id(0)]);
}
