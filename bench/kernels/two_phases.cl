// The first half of the range waits for DRAM, and the second half computes.
kernel void two_phases(global const uint* from, global uint* to) {
  uint i = get_global_id(0), value = i;
  if (i < get_global_size(0) / 2) {
    value = from[16 * i];
  } else {
    for (int round = 0; round < 40; round++) value = (value ^ value >> 7) + (value << 3);
  }
  to[i] = value;
}
