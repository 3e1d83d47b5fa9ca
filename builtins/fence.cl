// Memory fences.
#include "builtins/overloads.h"

// Local memory is shared no further than the group, whatever scope was asked for.
BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order,
                                    memory_scope scope) {
  if (scope == memory_scope_work_item)
    __scoped_atomic_thread_fence(order, __MEMORY_SCOPE_SINGLE);
  else if (scope == memory_scope_work_group || !(flags & CLK_GLOBAL_MEM_FENCE))
    __scoped_atomic_thread_fence(order, __MEMORY_SCOPE_WRKGRP);
  else
    __scoped_atomic_thread_fence(order, __MEMORY_SCOPE_SYSTEM);
}

// The specification gives these the group's scope, but programs use them to pass data between
// groups, which works on the devices that those programs were written for.
BUILTIN void mem_fence(cl_mem_fence_flags flags) {
  atomic_work_item_fence(flags, memory_order_acq_rel, memory_scope_device);
}

BUILTIN void read_mem_fence(cl_mem_fence_flags flags) {
  atomic_work_item_fence(flags, memory_order_acquire, memory_scope_device);
}

BUILTIN void write_mem_fence(cl_mem_fence_flags flags) {
  atomic_work_item_fence(flags, memory_order_release, memory_scope_device);
}
