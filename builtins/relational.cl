// The relational functions. OpenCL C's own comparisons already give 1 for a scalar and -1 for a
// vector's component, and its ?: tests a vector's top bits, as these functions must.
#include "builtins/overloads.h"

// Classes are told from the bits, since a floating-point comparison is a call on the chip.
#define MAGNITUDE(T, N, x) (AS(SIGNED(T, N), x) & HIGHEST(SIGNED(T, )))
#define INFINITE(T) AS(SIGNED(T, ), (T)INFINITY)
#define SMALLEST_NORMAL(T) (INFINITE(T) & -INFINITE(T))

#define TESTS(T, N, Result)                                                       \
  BUILTIN Result##N isequal(T##N x, T##N y) { return x == y; }                    \
  BUILTIN Result##N isnotequal(T##N x, T##N y) { return x != y; }                 \
  BUILTIN Result##N isgreater(T##N x, T##N y) { return x > y; }                   \
  BUILTIN Result##N isgreaterequal(T##N x, T##N y) { return x >= y; }             \
  BUILTIN Result##N isless(T##N x, T##N y) { return x < y; }                      \
  BUILTIN Result##N islessequal(T##N x, T##N y) { return x <= y; }                \
  BUILTIN Result##N islessgreater(T##N x, T##N y) { return (x < y) | (x > y); }   \
  BUILTIN Result##N isordered(T##N x, T##N y) { return !isunordered(x, y); }      \
  BUILTIN Result##N isunordered(T##N x, T##N y) { return isnan(x) | isnan(y); }   \
  BUILTIN Result##N isfinite(T##N x) { return MAGNITUDE(T, N, x) < INFINITE(T); } \
  BUILTIN Result##N isinf(T##N x) { return MAGNITUDE(T, N, x) == INFINITE(T); }   \
  BUILTIN Result##N isnan(T##N x) { return MAGNITUDE(T, N, x) > INFINITE(T); }    \
  BUILTIN Result##N isnormal(T##N x) {                                            \
    return isfinite(x) & (MAGNITUDE(T, N, x) >= SMALLEST_NORMAL(T));              \
  }                                                                               \
  BUILTIN Result##N signbit(T##N x) { return AS(SIGNED(T, N), x) < 0; }
ALL_WIDTHS(float, TESTS, int)
SCALAR(double, TESTS, int)
VECTORS(double, TESTS, long)

#define SCALAR_ANY_ALL(T, N)             \
  BUILTIN int any(T x) { return x < 0; } \
  BUILTIN int all(T x) { return x < 0; }
SIGNED_TYPES(SCALAR, SCALAR_ANY_ALL)

#define VECTOR_ANY_ALL(T, N)                                           \
  BUILTIN int any(T##N x) { return any(LOW(N, x)) | any(HIGH(N, x)); } \
  BUILTIN int all(T##N x) { return all(LOW(N, x)) & all(HIGH(N, x)); }
SIGNED_TYPES(VECTORS, VECTOR_ANY_ALL)

#define SELECT(T, N)                                                                     \
  BUILTIN T##N select(T##N a, T##N b, SIGNED(T, N) c) { return c ? b : a; }              \
  BUILTIN T##N select(T##N a, T##N b, UNSIGNED(T, N) c) { return c ? b : a; }            \
  BUILTIN T##N bitselect(T##N a, T##N b, T##N c) {                                       \
    typedef UNSIGNED(T, N) Bits;                                                         \
    return AS(T##N, (Bits)((AS(Bits, a) & ~AS(Bits, c)) | (AS(Bits, b) & AS(Bits, c)))); \
  }
ALL_TYPES(ALL_WIDTHS, SELECT)
