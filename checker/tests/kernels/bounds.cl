// Accesses that leave their objects. A comment at the end of a line names the fault expected there.
#define ID get_global_id(0)
#define LOCAL_ID get_local_id(0)

kernel void write_past_the_end(global int* a) {
  a[ID + 1] = 1;  // bounds
}

kernel void read_before_the_start(global int* a, global const int* ids) {
  a[ID] = ids[(int)ID - 1];  // bounds
}

kernel void one_byte_over(global uchar* bytes) {
  bytes[ID] = 1;  // bounds
}

kernel void vector_straddles_the_end(global int* a, global const uchar* bytes) {
  a[ID] = vload4(ID / 4, bytes).x;  // bounds
}

kernel void far_into_other_buffers(global int* a, global int* b) {
  a[(ID + 1) * 100000007] = b[ID];  // bounds
}

kernel void past_a_sub_buffer(global int* part_of_a) {
  if (ID <= 16) part_of_a[ID] = 1;  // bounds
}

kernel void before_a_sub_buffer(global int* b, global const int* part_of_a) {
  b[ID] = part_of_a[-1];  // bounds
}

kernel void null_argument(global int* a, global const int* null) {
  a[ID] = null[ID];  // bounds
}

kernel void wild_pointer(global int* a) {
  *(global int*)(ID * 4096 + 64) = a[ID];  // bounds
}

kernel void past_a_constant_argument(global int* a, constant int* ids) {
  a[ID] = ids[ID * 2];  // bounds
}

constant int primes[4] = {2, 3, 5, 7};
constant int* constant tables[2] = {primes, primes + 2};

kernel void past_a_constant_table(global int* a) {
  a[ID] = primes[ID % 5];  // bounds
}

kernel void through_a_table_of_pointers(global int* a) {
  a[ID] = tables[ID % 2][2];  // bounds
}

kernel void into_the_next_local_array(global int* a) {
  local int first[16], second[16];
  second[LOCAL_ID] = 1;
  first[LOCAL_ID + 1] = 2;  // bounds
  a[ID] = second[LOCAL_ID];
}

kernel void into_the_gap_after_a_local_argument(local uchar* ten_bytes, local int* tile) {
  if (LOCAL_ID <= 10) ten_bytes[LOCAL_ID] = 1;  // bounds
}

kernel void past_a_private_array(global int* a) {
  int counts[4] = {0};
  for (int i = 0; i <= 4; i++) counts[i] += i;  // bounds
  a[ID] = counts[ID % 4];
}

kernel void private_index_known_at_build(global int* a) {
  int pair[2] = {1, 2};
  pair[2] = 3;  // bounds
  a[ID] = pair[0];
}

void fill(int* values, int count) {
  for (int i = 0; i < count; i++) values[i] = i;  // bounds
}

kernel void private_array_in_a_helper(global int* a) {
  int values[3];
  fill(values, 4);
  a[ID] = values[ID % 3];
}

typedef struct {
  int values[4];
} Four;

kernel void past_a_struct_argument(global int* a, Four four) {
  a[ID] = four.values[ID % 5];  // bounds
}

kernel void struct_copied_past_the_end(global Four* a, global const Four* ids) {
  if (ID <= 16) a[ID] = ids[0];  // bounds
}

kernel void chosen_at_run_time(global int* a, global int* part_of_a, global int* b) {
  global const int* source = ID % 2 ? a : part_of_a;
  b[ID] = source[ID];  // bounds
}

kernel void atomic_past_the_end(global int* a) {
  atomic_inc(&a[ID + 1]);  // bounds
}

kernel void copy_too_long(global const int* ids, local int* tile) {
  event_t copied = async_work_group_copy(tile, ids, 17, 0);  // bounds
  wait_group_events(1, &copied);
}

kernel void built_in_writes_past_the_end(global float* a, global float* b) {
  b[ID] = fract(1.5f, &a[ID + 1]);  // bounds
}

kernel void wrong_pitch_2d(global int* a) {
  a[get_global_id(1) * 9 + get_global_id(0)] = 1;  // bounds
}

kernel void misaligned_vector(global int* a, global const int* ids) {
  a[ID] = dot(*(global const float4*)(ids + 1), 1.0f);  // misaligned
}

kernel void writes_a_read_only_buffer(global int* ids) {
  ids[ID] = 0;  // forbidden
}

kernel void reads_a_write_only_buffer(global int* out) {
  out[ID] += 1;  // forbidden
}
