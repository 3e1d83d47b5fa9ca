// convert_float and convert_double. A directed mode rounds to nearest, converts back to see which
// way that went, and steps to the neighbour if it was the wrong way.
#include "builtins/rounding.h"

#define TO_NEAREST(From, N, To)                                       \
  BUILTIN To##N convert_##To##N(From##N x) { return CAST(To, N, x); } \
  BUILTIN To##N convert_##To##N##_rte(From##N x) { return CAST(To, N, x); }

#define STEPPED(To, nearest, step) AS(To, AS(SIGNED(To, ), nearest) + (step))

// The highest integer always rounds up, out of its type's range, and saturates on the way back.
#define DIRECTED_FROM_INTEGER(From, N, mode, To)                                                   \
  BUILTIN To convert_##To##mode(From x) {                                                          \
    const To nearest = x;                                                                          \
    if (sizeof(From) < sizeof(To)) return nearest;                                                 \
    const From back = convert_##From##_sat(nearest);                                               \
    const bool above = (back > x) | (x == HIGHEST(From));                                          \
    return STEPPED(To, nearest, rounding_step(rounding##mode, signbit(nearest), above, back < x)); \
  }

#define DIRECTED_FROM_FLOAT(From, N, mode, To)                                           \
  BUILTIN To convert_##To##mode(From x) {                                                \
    const To nearest = x;                                                                \
    if (sizeof(From) <= sizeof(To)) return nearest;                                      \
    return STEPPED(To, nearest,                                                          \
                   rounding_step(rounding##mode, signbit(x), nearest > x, nearest < x)); \
  }

#define TO(To)                                                     \
  ALL_TYPES(ALL_WIDTHS, TO_NEAREST, To)                            \
  INTEGER_TYPES(SCALAR, DIRECTED_MODES, DIRECTED_FROM_INTEGER, To) \
  FLOAT_TYPES(SCALAR, DIRECTED_MODES, DIRECTED_FROM_FLOAT, To)     \
  ALL_TYPES(VECTORS, DIRECTED_MODES, CONVERT_BY_COMPONENT, To)
TO(float)
TO(double)
