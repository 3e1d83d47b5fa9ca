// The geometric functions. A sum of squares can overflow or underflow where the result would not,
// so length and normalize test the sum, and on a cold path start again from a rescaled vector.
#include "builtins/overloads.h"

#define SHORT_VECTORS(...) WIDTH(2, __VA_ARGS__) WIDTH(3, __VA_ARGS__) WIDTH(4, __VA_ARGS__)
#define GEOMETRIC_WIDTHS(...) SCALAR(__VA_ARGS__) SHORT_VECTORS(__VA_ARGS__)

#define PRODUCTS(T, N)                                                                \
  BUILTIN T dot(T a, T b) { return a * b; }                                           \
  BUILTIN T dot(T##2 a, T##2 b) { return fma(a.y, b.y, dot(a.x, b.x)); }              \
  BUILTIN T dot(T##3 a, T##3 b) { return fma(a.z, b.z, dot(a.xy, b.xy)); }            \
  BUILTIN T dot(T##4 a, T##4 b) { return fma(a.w, b.w, dot(a.xyz, b.xyz)); }          \
  /* Not fused, so that the cross product of a vector with itself is exactly zero. */ \
  BUILTIN T##3 cross(T##3 a, T##3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }        \
  BUILTIN T##4 cross(T##4 a, T##4 b) { return (T##4)(cross(a.xyz, b.xyz), 0); }
FLOAT_TYPES(SCALAR, PRODUCTS)

// From this sum upwards, the bits that underflow took from its terms do not matter.
#define LEAST_SAFE_SUM_float 0x1p-100f
#define LEAST_SAFE_SUM_double 0x1p-900
// Multiplying or dividing by this makes the sum of any other finite, non-zero vector safe.
#define RESCALE_float 0x1p100f
#define RESCALE_double 0x1p700

#define SUM_TESTS(T, N)                                                               \
  HELPER bool is_tiny(T sum) {                                                        \
    return AS(UNSIGNED(T, ), sum) < AS(UNSIGNED(T, ), LEAST_SAFE_SUM_##T);            \
  }                                                                                   \
  HELPER bool is_safe(T sum) {                                                        \
    return !is_tiny(sum) & (AS(UNSIGNED(T, ), sum) < AS(UNSIGNED(T, ), (T)INFINITY)); \
  }
FLOAT_TYPES(SCALAR, SUM_TESTS)

#define SCALAR_LENGTH(T, N)                 \
  BUILTIN T length(T p) { return fabs(p); } \
  BUILTIN T normalize(T p) { return isnan(p) ? p : sign(p); }
FLOAT_TYPES(SCALAR, SCALAR_LENGTH)

#define LENGTH(T, N)                                                         \
  BUILTIN T length(T##N p) {                                                 \
    const T sum = dot(p, p);                                                 \
    if (__builtin_expect(is_safe(sum), true)) return sqrt(sum);              \
    p *= is_tiny(sum) ? RESCALE_##T : 1 / RESCALE_##T;                       \
    return sqrt(dot(p, p)) * (is_tiny(sum) ? 1 / RESCALE_##T : RESCALE_##T); \
  }
FLOAT_TYPES(SHORT_VECTORS, LENGTH)

// A vector with infinite components points along those alone. A huge one is scaled down only
// after the division, or its small components would lose bits.
#define NORMALIZE(T, N)                                                               \
  BUILTIN T##N normalize(T##N p) {                                                    \
    const T sum = dot(p, p);                                                          \
    if (__builtin_expect(is_safe(sum), true)) return p * rsqrt(sum);                  \
    const T##N axes = isinf(p) ? sign(p) : 0 * p;                                     \
    const T##N direction = any(isinf(p)) ? axes : is_tiny(sum) ? p * RESCALE_##T : p; \
    const T shrink = is_tiny(sum) | any(isinf(p)) ? 1 : 1 / RESCALE_##T;              \
    const T safe_sum = dot(direction * shrink, direction * shrink);                   \
    return safe_sum == 0 ? p : direction * rsqrt(safe_sum) * shrink;                  \
  }
FLOAT_TYPES(SHORT_VECTORS, NORMALIZE)

#define DISTANCE(T, N) \
  BUILTIN T distance(T##N a, T##N b) { return length(a - b); }
FLOAT_TYPES(GEOMETRIC_WIDTHS, DISTANCE)

#define FAST(T, N)                                                       \
  BUILTIN T fast_length(T##N p) { return sqrt(dot(p, p)); }              \
  BUILTIN T fast_distance(T##N a, T##N b) { return fast_length(a - b); } \
  BUILTIN T##N fast_normalize(T##N p) {                                  \
    const T sum = dot(p, p);                                             \
    const T##N unit = p * rsqrt(sum);                                    \
    return as_uint(sum) == 0 ? p : unit;                                 \
  }
GEOMETRIC_WIDTHS(float, FAST)
