// convert_T for integer T.
//
// This file is compiled with -fno-strict-float-cast-overflow, under which a scalar cast from
// floating point saturates and gives 0 for NaN. The specification asks that of the _sat forms and
// leaves the others open, so they are the same.
#include "builtins/rounding.h"

// Names a conversion that is another under a different suffix.
#define SAME_AS(From, N, mode, To, saturation, original)       \
  BUILTIN To##N convert_##To##N##saturation##mode(From##N x) { \
    return convert_##To##N##original(x);                       \
  }

// The part of To's range that From can hold.
#define COMMON_LOWEST(From, To) \
  ((From)((long)LOWEST(To) > (long)LOWEST(From) ? (long)LOWEST(To) : (long)LOWEST(From)))
#define COMMON_HIGHEST(From, To) ((From)((ulong)HIGHEST(To) & (ulong)HIGHEST(From)))

#define FROM_INTEGER(From, N, To)                                                             \
  BUILTIN To##N convert_##To##N(From##N x) { return CAST(To, N, x); }                         \
  BUILTIN To##N convert_##To##N##_sat(From##N x) {                                            \
    const From##N raised = __builtin_elementwise_max(x, (From##N)COMMON_LOWEST(From, To));    \
    return CAST(To, N, __builtin_elementwise_min(raised, (From##N)COMMON_HIGHEST(From, To))); \
  }                                                                                           \
  NAMED_MODES(From, N, SAME_AS, To, , )                                                       \
  NAMED_MODES(From, N, SAME_AS, To, _sat, _sat)

// Narrow results go through int, which is what both devices convert to.
#define SCALAR_FROM_FLOAT(From, N, To)                                    \
  BUILTIN To convert_##To(From x) {                                       \
    return sizeof(To) < sizeof(int) ? convert_##To##_sat((int)x) : (To)x; \
  }

#define MODES_FROM_FLOAT(From, N, To, saturation)                                                  \
  BUILTIN To##N convert_##To##N##saturation##_rte(From##N x) { return convert_##To##N(rint(x)); }  \
  BUILTIN To##N convert_##To##N##saturation##_rtp(From##N x) { return convert_##To##N(ceil(x)); }  \
  BUILTIN To##N convert_##To##N##saturation##_rtn(From##N x) { return convert_##To##N(floor(x)); } \
  SAME_AS(From, N, _rtz, To, saturation, )

#define TO(To)                                     \
  INTEGER_TYPES(ALL_WIDTHS, FROM_INTEGER, To)      \
  FLOAT_TYPES(SCALAR, SCALAR_FROM_FLOAT, To)       \
  FLOAT_TYPES(VECTORS, CONVERT_BY_COMPONENT, , To) \
  FLOAT_TYPES(ALL_WIDTHS, SAME_AS, , To, _sat, )   \
  FLOAT_TYPES(ALL_WIDTHS, MODES_FROM_FLOAT, To, )  \
  FLOAT_TYPES(ALL_WIDTHS, MODES_FROM_FLOAT, To, _sat)
TO(char)
TO(uchar)
TO(short)
TO(ushort)
TO(int)
TO(uint)
TO(long)
TO(ulong)
