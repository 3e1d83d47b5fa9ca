// Looks up short strings in a Bloom filter: a 64-bit FNV-1a hash, then probes until a bit is clear.
kernel void bloom_filter(global const uchar* strings, int length, global const uint* filter,
                         uint bit_mask, int probes, global uchar* found) {
  size_t id = get_global_id(0);
  ulong hash = 0xcbf29ce484222325UL;
  for (int i = 0; i < length; i++) hash = (hash ^ strings[id * length + i]) * 0x100000001b3UL;

  uint position = (uint)(hash >> 32), step = (uint)hash | 1;
  uchar present = 1;
  for (int probe = 0; probe < probes && present; probe++) {
    uint bit = position & bit_mask;
    present = (filter[bit / 32] >> (bit % 32)) & 1;
    position += step;
  }
  found[id] = present;
}
