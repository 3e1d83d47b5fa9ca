// The maths functions' vector forms, and their forms for each address space. All but fma and mad
// end in the scalar function with a private pointer.
#include "builtins/overloads.h"

#define UNARY(name) FLOAT_TYPES(VECTORS, BY_COMPONENT_1, name)
#define BINARY(name) FLOAT_TYPES(VECTORS, BY_COMPONENT_2, name)

// One operation on the whole vector, as `a * b + c` is, since inner loops are made of these.
#define FUSED_FORM(T, N, name) \
  BUILTIN T##N name(T##N a, T##N b, T##N c) { return __builtin_elementwise_fma(a, b, c); }
#define FUSED(name) FLOAT_TYPES(VECTORS, FUSED_FORM, name)

#define BY_COMPONENT_WITH_INT(T, N, name) BY_COMPONENT_OF_2(T, N, name, T, int)
#define WITH_INT(name) FLOAT_TYPES(VECTORS, BY_COMPONENT_WITH_INT, name)

#define REDUCED(BY_COMPONENT, name)         \
  VECTORS(float, BY_COMPONENT, half_##name) \
  VECTORS(float, BY_COMPONENT, native_##name)
#define REDUCED_UNARY(name) REDUCED(BY_COMPONENT_1, name)
#define REDUCED_BINARY(name) REDUCED(BY_COMPONENT_2, name)

// clang-format off
UNARY(acos) UNARY(acosh) UNARY(acospi) UNARY(asin) UNARY(asinh) UNARY(asinpi) UNARY(atan)
UNARY(atanh) UNARY(atanpi) UNARY(cbrt) UNARY(ceil) UNARY(cos) UNARY(cosh) UNARY(cospi) UNARY(erf)
UNARY(erfc) UNARY(exp) UNARY(exp10) UNARY(exp2) UNARY(expm1) UNARY(fabs) UNARY(floor) UNARY(lgamma)
UNARY(log) UNARY(log10) UNARY(log1p) UNARY(log2) UNARY(logb) UNARY(rint) UNARY(round) UNARY(rsqrt)
UNARY(sin) UNARY(sinh) UNARY(sinpi) UNARY(sqrt) UNARY(tan) UNARY(tanh) UNARY(tanpi) UNARY(tgamma)
UNARY(trunc)

BINARY(atan2) BINARY(atan2pi) BINARY(copysign) BINARY(fdim) BINARY(fmax) BINARY(fmin) BINARY(fmod)
BINARY(hypot) BINARY(maxmag) BINARY(minmag) BINARY(nextafter) BINARY(pow) BINARY(powr)
BINARY(remainder)

FUSED(fma) FUSED(mad)

WITH_INT(ldexp) WITH_INT(pown) WITH_INT(rootn)

REDUCED_UNARY(cos) REDUCED_UNARY(exp) REDUCED_UNARY(exp10) REDUCED_UNARY(exp2) REDUCED_UNARY(log)
REDUCED_UNARY(log10) REDUCED_UNARY(log2) REDUCED_UNARY(recip) REDUCED_UNARY(rsqrt)
REDUCED_UNARY(sin) REDUCED_UNARY(sqrt) REDUCED_UNARY(tan)
REDUCED_BINARY(divide) REDUCED_BINARY(powr)

FLOAT_TYPES(VECTORS, BY_COMPONENT_OF_1, ilogb, int) VECTORS(uint, BY_COMPONENT_OF_1, nan, float)
VECTORS(ulong, BY_COMPONENT_OF_1, nan, double)
FLOAT_TYPES(VECTORS, WITH_SCALAR_SECOND, fmax)
FLOAT_TYPES(VECTORS, WITH_SCALAR_SECOND, fmin)

#define LDEXP_BY_SCALAR(T, N) \
  BUILTIN T##N ldexp(T##N x, int n) { return ldexp(x, (int##N)n); }
FLOAT_TYPES(VECTORS, LDEXP_BY_SCALAR)

// Functions that store a second result, of type Out, after one operand or two. OPERANDS(EACH, ...)
// lists EACH(..., x), and then EACH(..., y) if there are two.
#define ONE(EACH, ...) EACH(__VA_ARGS__, x)
#define TWO(EACH, ...) EACH(__VA_ARGS__, x), EACH(__VA_ARGS__, y)
#define DECLARE(Type, x) Type x
#define WHOLE(N, x) x

#define STORE_BY_COMPONENT(T, N, name, Out, OPERANDS)                                         \
  BUILTIN T##N name(OPERANDS(DECLARE, T##N), private Out##N* out) {                           \
    __typeof__(LOW(N, (Out##N)0)) low;                                                        \
    __typeof__(HIGH(N, (Out##N)0)) high;                                                      \
    const T##N result = (T##N)(name(OPERANDS(LOW, N), &low), name(OPERANDS(HIGH, N), &high)); \
    *out = (Out##N)(low, high);                                                               \
    return result;                                                                            \
  }
#define STORE_TO(T, N, SPACE, name, Out, OPERANDS)                \
  BUILTIN T##N name(OPERANDS(DECLARE, T##N), SPACE Out##N* out) { \
    Out##N second;                                                \
    const T##N result = name(OPERANDS(WHOLE, N), &second);        \
    *out = second;                                                \
    return result;                                                \
  }
#define STORING(T, ...)                        \
  VECTORS(T, STORE_BY_COMPONENT, __VA_ARGS__)  \
  ALL_WIDTHS(T, STORE_TO, global, __VA_ARGS__) \
  ALL_WIDTHS(T, STORE_TO, local, __VA_ARGS__)
#define STORING_SAME_TYPE(T, name) STORING(T, name, T, ONE)

FLOAT_TYPES(STORING_SAME_TYPE, fract) FLOAT_TYPES(STORING_SAME_TYPE, modf)
FLOAT_TYPES(STORING_SAME_TYPE, sincos)
FLOAT_TYPES(STORING, frexp, int, ONE)
FLOAT_TYPES(STORING, lgamma_r, int, ONE)
FLOAT_TYPES(STORING, remquo, int, TWO)
