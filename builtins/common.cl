// The common functions, and the min, max and clamp that they share with the integer functions.
#include "builtins/overloads.h"

#define MIN_MAX(T, N)                                        \
  BUILTIN T##N min(T##N x, T##N y) { return y < x ? y : x; } \
  BUILTIN T##N max(T##N x, T##N y) { return x < y ? y : x; }
ALL_TYPES(ALL_WIDTHS, MIN_MAX)
ALL_TYPES(VECTORS, WITH_SCALAR_SECOND, min)
ALL_TYPES(VECTORS, WITH_SCALAR_SECOND, max)

#define CLAMP(T, N, at_least, at_most) \
  BUILTIN T##N clamp(T##N x, T##N low, T##N high) { return at_most(at_least(x, low), high); }
INTEGER_TYPES(ALL_WIDTHS, CLAMP, max, min)
FLOAT_TYPES(ALL_WIDTHS, CLAMP, fmax, fmin)

#define CLAMP_TO_SCALARS(T, N) \
  BUILTIN T##N clamp(T##N x, T low, T high) { return clamp(x, (T##N)low, (T##N)high); }
ALL_TYPES(VECTORS, CLAMP_TO_SCALARS)

#define COMMON(T, N)                                                                          \
  BUILTIN T##N degrees(T##N angle) { return angle * (T)(180 / M_PI); }                        \
  BUILTIN T##N radians(T##N angle) { return angle * (T)(M_PI / 180); }                        \
  BUILTIN T##N mix(T##N x, T##N y, T##N a) { return __builtin_elementwise_fma(y - x, a, x); } \
  BUILTIN T##N step(T##N edge, T##N x) { return x < edge ? (T##N)0 : (T##N)1; }               \
  BUILTIN T##N smoothstep(T##N low, T##N high, T##N x) {                                      \
    const T##N t = clamp((x - low) / (high - low), (T##N)0, (T##N)1);                         \
    return t * t * (3 - (t + t));                                                             \
  }                                                                                           \
  BUILTIN T##N sign(T##N x) {                                                                 \
    const T##N magnitude = x == 0 ? (T##N)0 : (T##N)1;                                        \
    return x == x ? __builtin_elementwise_copysign(magnitude, x) : (T##N)0;                   \
  }
FLOAT_TYPES(ALL_WIDTHS, COMMON)

#define COMMON_WITH_SCALARS(T, N)                                      \
  BUILTIN T##N mix(T##N x, T##N y, T a) { return mix(x, y, (T##N)a); } \
  BUILTIN T##N step(T edge, T##N x) { return step((T##N)edge, x); }    \
  BUILTIN T##N smoothstep(T low, T high, T##N x) { return smoothstep((T##N)low, (T##N)high, x); }
FLOAT_TYPES(VECTORS, COMMON_WITH_SCALARS)
