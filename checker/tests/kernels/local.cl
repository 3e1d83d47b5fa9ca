// Divergent barriers, and local memory that is read before it is written. A comment at the end of a
// line names the fault expected there.
#define ID get_global_id(0)
#define LOCAL_ID get_local_id(0)

kernel void barrier_in_a_branch(global int* a) {
  if (LOCAL_ID < 8) barrier(CLK_LOCAL_MEM_FENCE);  // divergence
}

kernel void returns_before_a_barrier(global int* a) {
  if (ID >= 60) return;
  barrier(CLK_LOCAL_MEM_FENCE);  // divergence
  a[ID] = 1;
}

kernel void a_barrier_in_each_branch(global int* a) {
  if (LOCAL_ID % 2) {
    barrier(CLK_LOCAL_MEM_FENCE);  // divergence
  } else {
    barrier(CLK_LOCAL_MEM_FENCE);  // divergence
  }
}

kernel void loops_of_different_lengths(global int* a) {
  for (int i = LOCAL_ID; i < 20; i += 16) barrier(CLK_LOCAL_MEM_FENCE);  // divergence
}

kernel void different_flags(global int* a) {
  barrier(LOCAL_ID == 3 ? CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE);  // divergence
}

void meet(void) {
  barrier(CLK_LOCAL_MEM_FENCE);  // divergence
}

kernel void barrier_in_a_helper(global const int* ids) {
  if (ids[ID] != 40) meet();
}

kernel void one_item_copies(global const int* ids, local int* tile) {
  if (LOCAL_ID != 0) return;
  event_t copied = async_work_group_copy(tile, ids, 16, 0);
  wait_group_events(1, &copied);  // divergence
}

kernel void never_written(global int* a, local int* tile) {
  a[ID] = tile[LOCAL_ID];  // uninitialised
}

kernel void halo_is_not_loaded(global int* a) {
  local int row[17];
  row[LOCAL_ID] = ID;
  barrier(CLK_LOCAL_MEM_FENCE);
  a[ID] = row[LOCAL_ID] + row[LOCAL_ID + 1];  // uninitialised
}

kernel void bins_are_not_cleared(global int* a, local int* tile) {
  a[ID] = atomic_inc(&tile[LOCAL_ID % 4]);  // uninitialised
}

kernel void left_by_an_earlier_group(global int* a, local int* tile) {
  if (get_group_id(0) == 0) tile[LOCAL_ID] = 1;
  a[ID] = tile[LOCAL_ID];  // uninitialised
}

kernel void half_of_a_word(global int* a, local int* tile) {
  ((local short*)tile)[2 * LOCAL_ID] = 1;
  a[ID] = tile[LOCAL_ID];  // uninitialised
}

kernel void another_component(global int* a) {
  local int4 points[16];
  points[LOCAL_ID].x = 1;
  a[ID] = points[LOCAL_ID].y;  // uninitialised
}

typedef struct {
  int first, second;
} Pair;

kernel void struct_never_written(global Pair* a) {
  local Pair pair;
  if (ID == 0) a[0] = pair;  // uninitialised
}
