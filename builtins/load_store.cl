// vloadN and vstoreN, whose addresses are aligned only for one component, and their half forms.
// Offsets are read as signed, because programs do pass -1 for the vector before a pointer.
#include "builtins/rounding.h"

#define UNALIGNED(T, N) typedef T##N Unaligned __attribute__((aligned(sizeof(T))))

#define LOAD(T, N, space)                                  \
  BUILTIN T##N vload##N(size_t offset, const space T* p) { \
    UNALIGNED(T, N);                                       \
    return ((const space Unaligned*)p)[(ptrdiff_t)offset]; \
  }
#define STORE(T, N, space)                                       \
  BUILTIN void vstore##N(T##N data, size_t offset, space T* p) { \
    UNALIGNED(T, N);                                             \
    ((space Unaligned*)p)[(ptrdiff_t)offset] = data;             \
  }
ALL_TYPES(EVEN_VECTORS, READABLE_SPACES, LOAD)
ALL_TYPES(EVEN_VECTORS, WRITABLE_SPACES, STORE)

// An access to a 3-component type would touch a fourth component.
#define LOAD_3(T, N, space)                              \
  BUILTIN T##3 vload3(size_t offset, const space T* p) { \
    p += 3 * (ptrdiff_t)offset;                          \
    return (T##3)(p[0], p[1], p[2]);                     \
  }
#define STORE_3(T, N, space)                                   \
  BUILTIN void vstore3(T##3 data, size_t offset, space T* p) { \
    p += 3 * (ptrdiff_t)offset;                                \
    p[0] = data.x;                                             \
    p[1] = data.y;                                             \
    p[2] = data.z;                                             \
  }
ALL_TYPES(SCALAR, READABLE_SPACES, LOAD_3)
ALL_TYPES(SCALAR, WRITABLE_SPACES, STORE_3)

// Halves are moved as ushorts, and these let the scalar forms do that as the vector forms do.
#define SCALAR_LOAD(T, N, space) \
  HELPER T vload(size_t offset, const space T* p) { return p[(ptrdiff_t)offset]; }
#define SCALAR_STORE(T, N, space) \
  HELPER void vstore(T data, size_t offset, space T* p) { p[(ptrdiff_t)offset] = data; }
SCALAR(ushort, READABLE_SPACES, SCALAR_LOAD)
SCALAR(ushort, WRITABLE_SPACES, SCALAR_STORE)

HELPER float from_half(ushort bits) { return __builtin_load_halff((const half*)&bits); }

HELPER ushort to_half(float x) {
  ushort bits;
  __builtin_store_halff(x, (half*)&bits);
  return bits;
}

HELPER ushort to_half_directed(float x, Rounding rounding) {
  const ushort nearest = to_half(x);
  return nearest +
         rounding_step(rounding, signbit(x), from_half(nearest) > x, from_half(nearest) < x);
}

HELPER ushort to_half_rte(float x) { return to_half(x); }
#define DIRECTED_TO_HALF(T, N, mode) \
  HELPER ushort to_half##mode(float x) { return to_half_directed(x, rounding##mode); }
SCALAR(float, DIRECTED_MODES, DIRECTED_TO_HALF)

// An odd last bit stands for whatever was cut off, so a second rounding gives what one would have.
HELPER float round_to_odd(double x) {
  const float truncated = convert_float_rtz(x);
  return as_float(as_uint(truncated) | (truncated != x));
}
#define DOUBLE_TO_HALF(T, N, mode) \
  HELPER ushort to_half##mode(double x) { return to_half##mode(round_to_odd(x)); }
SCALAR(double, ALL_MODES, DOUBLE_TO_HALF)

#define VECTOR_HELPER(T, N, name, Result) \
  HELPER Result##N name(T##N);            \
  BY_COMPONENT_OF_1(T, N, name, Result)
#define VECTOR_TO_HALF(T, N, mode) VECTOR_HELPER(T, N, to_half##mode, ushort)
VECTORS(ushort, VECTOR_HELPER, from_half, float)
FLOAT_TYPES(VECTORS, ALL_MODES, VECTOR_TO_HALF)

#define LOAD_HALF(T, N, space)                                     \
  BUILTIN T##N vload_half##N(size_t offset, const space half* p) { \
    return from_half(vload##N(offset, (const space ushort*)p));    \
  }
#define STORE_HALF(T, N, mode, space)                                          \
  BUILTIN void vstore_half##N##mode(T##N data, size_t offset, space half* p) { \
    vstore##N(to_half##mode(data), offset, (space ushort*)p);                  \
  }

// The aligned forms differ in their stride alone, which is four for three components.
#define LOAD_ALIGNED_HALF(T, N, space)                               \
  BUILTIN T##N vloada_half##N(size_t offset, const space half* p) {  \
    return vload_half##N(0, p + (ptrdiff_t)offset * vec_step(T##N)); \
  }
#define STORE_ALIGNED_HALF(T, N, mode, space)                                   \
  BUILTIN void vstorea_half##N##mode(T##N data, size_t offset, space half* p) { \
    vstore_half##N##mode(data, 0, p + (ptrdiff_t)offset * vec_step(T##N));      \
  }

#define IN_ALL_MODES(T, N, space, DEFINE) ALL_MODES(T, N, DEFINE, space)
ALL_WIDTHS(float, READABLE_SPACES, LOAD_HALF)
VECTORS(float, READABLE_SPACES, LOAD_ALIGNED_HALF)
FLOAT_TYPES(ALL_WIDTHS, WRITABLE_SPACES, IN_ALL_MODES, STORE_HALF)
FLOAT_TYPES(VECTORS, WRITABLE_SPACES, IN_ALL_MODES, STORE_ALIGNED_HALF)
