// A loop around each result in list.h, for the host to call. A double holds any operand or result.
#include "builtins/overloads.h"

#if __SIZEOF_POINTER__ == 4
#define DEVICE chip_
#else
#define DEVICE cpu_
#endif

#define OPERANDS_X(T) const T x = xs[i];
#define OPERANDS_XY(T) OPERANDS_X(T) const T y = ys[i];
#define OPERANDS_XN(T) OPERANDS_X(T) const int n = ys[i];
#define OPERANDS_XYZ(T) OPERANDS_XY(T) const T z = zs[i];
#define ARGUMENTS_X x
#define ARGUMENTS_XY x, y
#define ARGUMENTS_XN x, n

#define ENTRY(T, name, operands, expression)                                           \
  void PASTE(DEVICE, name##_##T)(const double* xs, const double* ys, const double* zs, \
                                 double* restrict results, int count) {                \
    for (int i = 0; i < count; ++i) {                                                  \
      OPERANDS_##operands(T) T other;                                                  \
      int integer;                                                                     \
      results[i] = expression;                                                         \
    }                                                                                  \
  }

#define EXACT(name, operands, expression, ...) FLOAT_TYPES(ENTRY, name, operands, expression)
#define PART(name, operands, allowed, reference, expression) EXACT(name, operands, expression)
#define APPROXIMATE(name, operands, allowed) EXACT(name, operands, name(ARGUMENTS_##operands))
#define REDUCED(name, operands)                                          \
  ENTRY(float, half_##name, operands, half_##name(ARGUMENTS_##operands)) \
  ENTRY(float, native_##name, operands, native_##name(ARGUMENTS_##operands))

#include "builtins/math/accuracy/list.h"
