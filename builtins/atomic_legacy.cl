// The atomic_ functions of OpenCL 1.1 and the atom_ functions of the extensions. All are relaxed.
#include "builtins/overloads.h"

#define SCOPE_global __MEMORY_SCOPE_SYSTEM
#define SCOPE_local __MEMORY_SCOPE_WRKGRP

#define UPDATE(T, space, name, operation)                                                    \
  BUILTIN T name(volatile space T* p, T value) {                                             \
    return __scoped_atomic_##operation((space T*)p, value, __ATOMIC_RELAXED, SCOPE_##space); \
  }

#define FAMILY_IN(space, T, prefix)                                                        \
  UPDATE(T, space, prefix##_add, fetch_add)                                                \
  UPDATE(T, space, prefix##_sub, fetch_sub)                                                \
  UPDATE(T, space, prefix##_min, fetch_min)                                                \
  UPDATE(T, space, prefix##_max, fetch_max)                                                \
  UPDATE(T, space, prefix##_and, fetch_and)                                                \
  UPDATE(T, space, prefix##_or, fetch_or)                                                  \
  UPDATE(T, space, prefix##_xor, fetch_xor)                                                \
  UPDATE(T, space, prefix##_xchg, exchange_n)                                              \
  BUILTIN T prefix##_inc(volatile space T* p) { return prefix##_add(p, (T)1); }            \
  BUILTIN T prefix##_dec(volatile space T* p) { return prefix##_sub(p, (T)1); }            \
  BUILTIN T prefix##_cmpxchg(volatile space T* p, T expected, T value) {                   \
    __scoped_atomic_compare_exchange_n((space T*)p, &expected, value, /*weak=*/false,      \
                                       __ATOMIC_RELAXED, __ATOMIC_RELAXED, SCOPE_##space); \
    return expected;                                                                       \
  }
#define FAMILY(T, prefix) FAMILY_IN(global, T, prefix) FAMILY_IN(local, T, prefix)
FAMILY(int, atomic)
FAMILY(uint, atomic)
FAMILY(int, atom)
FAMILY(uint, atom)
FAMILY(long, atom)
FAMILY(ulong, atom)

#define EXCHANGE_FLOAT(space)                                              \
  BUILTIN float atomic_xchg(volatile space float* p, float value) {        \
    return as_float(atomic_xchg((volatile space uint*)p, as_uint(value))); \
  }
EXCHANGE_FLOAT(global)
EXCHANGE_FLOAT(local)
