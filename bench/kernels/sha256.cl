// SHA-256's compression of one 64-byte block for each work-item, from a shared state.
#define ROTATE_RIGHT(x, bits) rotate((uint)(x), (uint)(32 - (bits)))

kernel void sha256(global const uint* blocks, constant uint* state, constant uint* round_constants,
                   global uint* digests) {
  size_t id = get_global_id(0);
  uint w[64];
  for (int t = 0; t < 16; t++) w[t] = blocks[id * 16 + t];
  for (int t = 16; t < 64; t++) {
    uint s0 = ROTATE_RIGHT(w[t - 15], 7) ^ ROTATE_RIGHT(w[t - 15], 18) ^ (w[t - 15] >> 3);
    uint s1 = ROTATE_RIGHT(w[t - 2], 17) ^ ROTATE_RIGHT(w[t - 2], 19) ^ (w[t - 2] >> 10);
    w[t] = w[t - 16] + s0 + w[t - 7] + s1;
  }

  uint a = state[0], b = state[1], c = state[2], d = state[3];
  uint e = state[4], f = state[5], g = state[6], h = state[7];
  for (int t = 0; t < 64; t++) {
    uint t1 = h + (ROTATE_RIGHT(e, 6) ^ ROTATE_RIGHT(e, 11) ^ ROTATE_RIGHT(e, 25)) +
              bitselect(g, f, e) + round_constants[t] + w[t];
    uint t2 = (ROTATE_RIGHT(a, 2) ^ ROTATE_RIGHT(a, 13) ^ ROTATE_RIGHT(a, 22)) +
              ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = d + t1;
    d = c;
    c = b;
    b = a;
    a = t1 + t2;
  }
  vstore8(vload8(0, state) + (uint8)(a, b, c, d, e, f, g, h), id, digests);
}
