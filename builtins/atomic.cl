// The C11-style atomics. Order and scope are arguments, so each function holds one instruction for
// every pair, and inlining into a caller that gives constants leaves just one.
#include "builtins/overloads.h"

// Only its own group can see an object in local memory, whatever scope was asked for.
#define WITHIN_GROUP_local true
#define WITHIN_GROUP_global (scope == memory_scope_work_item || scope == memory_scope_work_group)

// Does one of Clang's atomic operations on `object`, read as an integer type, at `scope`.
#define SCOPED(space, Integer, operation, ...)                                                   \
  (WITHIN_GROUP_##space                                                                          \
       ? __scoped_atomic_##operation((space Integer*)object, __VA_ARGS__, __MEMORY_SCOPE_WRKGRP) \
       : __scoped_atomic_##operation((space Integer*)object, __VA_ARGS__, __MEMORY_SCOPE_SYSTEM))

// Opens the definition of name_explicit(parameters, order, scope), after those of the two forms
// that default the scope and the order. Parameters and arguments are lists in parentheses.
#define LIST(...) __VA_ARGS__
#define ATOMIC(Result, name, parameters, arguments)                                                \
  BUILTIN Result name##_explicit(LIST parameters, memory_order, memory_scope);                     \
  BUILTIN Result name##_explicit(LIST parameters, memory_order order) {                            \
    return name##_explicit(LIST arguments, order, memory_scope_device);                            \
  }                                                                                                \
  BUILTIN Result name parameters { return name##_explicit(LIST arguments, memory_order_seq_cst); } \
  BUILTIN Result name##_explicit(LIST parameters, memory_order order, memory_scope scope)

#define ACCESS(space, T)                                                                         \
  BUILTIN void atomic_init(volatile space atomic_##T* object, T value) {                         \
    *(space T*)object = value;                                                                   \
  }                                                                                              \
  ATOMIC(T, atomic_load, (volatile space atomic_##T * object), (object)) {                       \
    return AS(T, SCOPED(space, SIGNED(T, ), load_n, order));                                     \
  }                                                                                              \
  ATOMIC(void, atomic_store, (volatile space atomic_##T * object, T value), (object, value)) {   \
    SCOPED(space, SIGNED(T, ), store_n, AS(SIGNED(T, ), value), order);                          \
  }                                                                                              \
  ATOMIC(T, atomic_exchange, (volatile space atomic_##T * object, T value), (object, value)) {   \
    return AS(T, SCOPED(space, SIGNED(T, ), exchange_n, AS(SIGNED(T, ), value), order));         \
  }                                                                                              \
  HELPER bool compare_exchange(volatile space atomic_##T* object, T* expected, T value,          \
                               memory_order success, memory_order failure, memory_scope scope) { \
    return SCOPED(space, SIGNED(T, ), compare_exchange_n, (SIGNED(T, )*)expected,                \
                  AS(SIGNED(T, ), value), /*weak=*/false, success, failure);                     \
  }                                                                                              \
  WRITABLE_SPACES(T, , COMPARE_EXCHANGE, space, atomic_compare_exchange_strong)                  \
  WRITABLE_SPACES(T, , COMPARE_EXCHANGE, space, atomic_compare_exchange_weak)

// Neither device has an exchange that fails spuriously, so the weak form is the strong one.
#define COMPARE_EXCHANGE(T, N, expected_space, space, name)                                      \
  BUILTIN bool name(volatile space atomic_##T* object, expected_space T* expected, T value) {    \
    return name##_explicit(object, expected, value, memory_order_seq_cst, memory_order_seq_cst); \
  }                                                                                              \
  BUILTIN bool name##_explicit(volatile space atomic_##T* object, expected_space T* expected,    \
                               T value, memory_order success, memory_order failure) {            \
    return name##_explicit(object, expected, value, success, failure, memory_scope_device);      \
  }                                                                                              \
  BUILTIN bool name##_explicit(volatile space atomic_##T* object, expected_space T* expected,    \
                               T value, memory_order success, memory_order failure,              \
                               memory_scope scope) {                                             \
    T found = *expected;                                                                         \
    const bool exchanged = compare_exchange(object, &found, value, success, failure, scope);     \
    if (!exchanged) *expected = found;                                                           \
    return exchanged;                                                                            \
  }

#define FETCH(space, T, Operand, operation)                                          \
  ATOMIC(T, atomic_##operation, (volatile space atomic_##T * object, Operand value), \
         (object, value)) {                                                          \
    return SCOPED(space, T, operation, value, order);                                \
  }
#define ADDITIVE(space, T, Operand) \
  FETCH(space, T, Operand, fetch_add) FETCH(space, T, Operand, fetch_sub)
#define LOGICAL(space, T, Operand)    \
  FETCH(space, T, Operand, fetch_and) \
  FETCH(space, T, Operand, fetch_or)  \
  FETCH(space, T, Operand, fetch_xor) \
  FETCH(space, T, Operand, fetch_min) FETCH(space, T, Operand, fetch_max)
#define INTEGER(space, T) ACCESS(space, T) ADDITIVE(space, T, T) LOGICAL(space, T, T)

// Clang declares these even without cl_ext_float_atomics, which its big header does not.
#pragma clang diagnostic ignored "-Wmissing-prototypes"
#define FLOAT_EXTREME(space, T, extreme)                                                        \
  ATOMIC(T, atomic_fetch_##extreme, (volatile space atomic_##T * object, T value),              \
         (object, value)) {                                                                     \
    T old = atomic_load_explicit(object, memory_order_relaxed, scope);                          \
    while (!compare_exchange(object, &old, f##extreme(old, value), order, memory_order_relaxed, \
                             scope))                                                            \
      continue;                                                                                 \
    return old;                                                                                 \
  }
#define FLOAT(space, T) ACCESS(space, T) FLOAT_EXTREME(space, T, min) FLOAT_EXTREME(space, T, max)

#define FLAG(space)                                                                         \
  ATOMIC(bool, atomic_flag_test_and_set, (volatile space atomic_flag * object), (object)) { \
    return atomic_exchange_explicit((volatile space atomic_int*)object, 1, order, scope);   \
  }                                                                                         \
  ATOMIC(void, atomic_flag_clear, (volatile space atomic_flag * object), (object)) {        \
    atomic_store_explicit((volatile space atomic_int*)object, 0, order, scope);             \
  }

#define ATOMICS_IN(space)               \
  INTEGER(space, int)                   \
  INTEGER(space, uint)                  \
  INTEGER(space, long)                  \
  INTEGER(space, ulong)                 \
  FLOAT(space, float)                   \
  FLOAT(space, double)                  \
  ADDITIVE(space, uintptr_t, ptrdiff_t) \
  FLAG(space)
ATOMICS_IN(global)
#pragma clang diagnostic ignored "-Wunused-parameter"  // The scope, in local memory.
ATOMICS_IN(local)
