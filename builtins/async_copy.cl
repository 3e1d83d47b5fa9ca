// Copies between global and local memory. Each work-item does its share at the call, so waiting
// for the copy is a barrier, and events carry nothing.
#include "builtins/overloads.h"

HELPER size_t group_items(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

// A 3-component vector is copied with its padding, as the specification asks.
#define COPY(T, N, to, from, to_stride, from_stride)                                              \
  BUILTIN event_t async_work_group_strided_copy(to T##N* destination, const from T##N* source,    \
                                                size_t count, size_t stride, event_t event) {     \
    typedef PASTE(T, PADDED_##N) Element;                                                         \
    for (size_t i = get_local_linear_id(); i < count; i += group_items())                         \
      ((to Element*)destination)[i * to_stride] = ((const from Element*)source)[i * from_stride]; \
    return event;                                                                                 \
  }                                                                                               \
  BUILTIN event_t async_work_group_copy(to T##N* destination, const from T##N* source,            \
                                        size_t count, event_t event) {                            \
    return async_work_group_strided_copy(destination, source, count, 1, event);                   \
  }
#define PADDED_
#define PADDED_2 2
#define PADDED_3 4
#define PADDED_4 4
#define PADDED_8 8
#define PADDED_16 16
ALL_TYPES(ALL_WIDTHS, COPY, local, global, 1, stride)
ALL_TYPES(ALL_WIDTHS, COPY, global, local, stride, 1)

#pragma clang diagnostic ignored "-Wunused-parameter"

BUILTIN void wait_group_events(int count, event_t* events) {
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// A hint that neither device takes: a miss stalls the chip's core whatever asked for it, and the
// host's hardware prefetches by itself.
#define PREFETCH(T, N) \
  BUILTIN void prefetch(const global T##N* p, size_t count) {}
ALL_TYPES(ALL_WIDTHS, PREFETCH)
