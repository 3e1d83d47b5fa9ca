// Data races. A comment at the end of a line names the fault expected there.
#define ID get_global_id(0)
#define LOCAL_ID get_local_id(0)
#define GROUP get_group_id(0)

kernel void all_write_one_word(global int* a) {
  a[0] = ID;  // race
}

kernel void counter_without_atomics(global int* a) {
  a[0]++;  // race
}

kernel void shift_in_place(global int* a) {
  int next = a[(ID + 1) % 64];  // race
  a[ID] = next + 1;             // race
}

kernel void groups_write_the_same_words(global int* a) {
  a[LOCAL_ID] = GROUP + 1;  // race
}

kernel void barrier_does_not_order_groups(global int* a, global int* b) {
  a[ID] = 1;  // race
  barrier(CLK_GLOBAL_MEM_FENCE);
  b[ID] = a[63 - ID];  // race
}

kernel void missing_barrier(global int* a, local int* tile) {
  tile[LOCAL_ID] = ID;          // race
  a[ID] = tile[15 - LOCAL_ID];  // race
}

kernel void tile_reused_too_soon(global int* a, local int* tile) {
  for (int round = 1; round < 3; round++) {
    tile[LOCAL_ID] = round;  // race
    barrier(CLK_LOCAL_MEM_FENCE);
    a[ID] += tile[15 - LOCAL_ID];  // race
  }
}

kernel void local_fence_for_global_data(global int* a, global int* b) {
  a[ID] = 1;  // race
  barrier(CLK_LOCAL_MEM_FENCE);
  b[ID] = a[ID ^ 1];  // race
}

kernel void global_fence_for_local_data(global int* a, local int* tile) {
  tile[LOCAL_ID] = 1;  // race
  barrier(CLK_GLOBAL_MEM_FENCE);
  a[ID] = tile[LOCAL_ID ^ 1];  // race
}

kernel void fence_is_no_barrier(global int* a, local int* tile) {
  tile[LOCAL_ID] = 1;  // race
  mem_fence(CLK_LOCAL_MEM_FENCE);
  a[ID] = tile[LOCAL_ID / 2];  // race
}

kernel void assumes_lockstep(global int* a, volatile local int* tile) {
  tile[LOCAL_ID] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 8; step > 0; step /= 2) {
    if (LOCAL_ID < step) tile[LOCAL_ID] += tile[LOCAL_ID + step];  // race
  }
}

kernel void reads_while_others_add(global int* a, global int* b) {
  atomic_inc(a);  // race
  b[ID] = a[0];   // race
}

kernel void cleared_without_a_barrier(local int* tile) {
  if (LOCAL_ID == 0) tile[0] = 0;  // race
  atomic_inc(tile);                // race
}

kernel void one_buffer_passed_twice(global int* a, global const int* also_a) {
  a[ID] = also_a[63 - ID] + 1;  // race
}

kernel void sub_buffer_overlaps(global int* a, global int* part_of_a) {
  if (ID == 0) part_of_a[1] = 1;  // race
  if (ID == 33) a[33] = 2;        // race
}

kernel void one_byte_overlaps(global int* a) {
  if (ID == 0) a[1] = -1;                  // race
  if (ID == 1) ((global uchar*)a)[7] = 0;  // race
}

kernel void vectors_overlap(global int* a) {
  if (ID < 60) vstore2((int2)(ID + 1), 0, a + ID);  // race
}

kernel void copy_is_not_awaited(global int* a, global const int* ids, local int* tile) {
  event_t copied = async_work_group_copy(tile, ids, 16, 0);  // race
  a[ID] = tile[15 - LOCAL_ID];                               // race
  wait_group_events(1, &copied);
}

kernel void own_element_is_not_awaited(global int* a, global const int* ids, local int* tile) {
  event_t copied = async_work_group_copy(tile, ids, 16, 0);  // race
  a[ID] = tile[LOCAL_ID];                                    // race
  wait_group_events(1, &copied);
}

kernel void copy_follows_no_barrier(global int* a, local int* tile) {
  tile[LOCAL_ID] = ID;                                                     // race
  event_t copied = async_work_group_copy(a + ID - LOCAL_ID, tile, 16, 0);  // race
  wait_group_events(1, &copied);
}

kernel void transposed_in_place_2d(global int* a) {
  int x = get_global_id(0), y = get_global_id(1);
  a[y * 8 + x] = a[x * 8 + y] + 1;  // race
}

kernel void relaxed_flag(global atomic_int* a, global int* b) {
  if (ID == 0) {
    b[0] = 1;  // race
    atomic_store_explicit(a, 1, memory_order_relaxed, memory_scope_device);
  } else if (ID == 63 && atomic_load_explicit(a, memory_order_acquire, memory_scope_device)) {
    b[1] = b[0];  // race
  }
}

kernel void released_but_not_acquired(global atomic_int* a, global int* b) {
  if (ID == 0) {
    b[0] = 1;  // race
    atomic_store_explicit(a, 1, memory_order_release, memory_scope_device);
  } else if (ID == 63 && atomic_load_explicit(a, memory_order_relaxed, memory_scope_device)) {
    b[1] = b[0];  // race
  }
}

kernel void written_after_the_release(global atomic_int* a, global int* b) {
  if (ID == 0) {
    atomic_store_explicit(a, 1, memory_order_release, memory_scope_device);
    b[0] = 1;  // race
  } else if (ID == 63 && atomic_load_explicit(a, memory_order_acquire, memory_scope_device)) {
    b[1] = b[0];  // race
  }
}

kernel void acquires_too_early_a_flag(global atomic_int* a, global int* b) {
  if (ID == 0) atomic_store(a, 1);
  if (ID == 16 && atomic_load(a)) {
    b[0] = 1;  // race
    atomic_store(a + 1, 1);
  }
  if (ID == 32 && atomic_load(a)) b[1] = b[0];  // race
}

kernel void scope_too_narrow(global atomic_int* a) {
  atomic_fetch_add_explicit(a, 1, memory_order_relaxed, memory_scope_work_group);  // race
}

kernel void lock_without_fences(global int* a, global int* b) {
  if (LOCAL_ID != 0) return;
  while (atomic_cmpxchg(a, 0, 1) != 0) continue;
  b[0]++;  // race
  atomic_xchg(a, 0);
}
