// Copies one word of each cache line, so that DRAM alone sets the pace.
kernel void line_copy(global const int* from, global int* to) {
  size_t i = 16 * get_global_id(0);
  to[i] = from[i];
}
