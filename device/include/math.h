// The kernels' maths library under C's names. It gives the same bits, and never sets errno.
#pragma once

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()

#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 (M_SQRT2 / 2)

#define isnan(x) __builtin_isnan(x)
#define isinf(x) __builtin_isinf(x)
#define isfinite(x) __builtin_isfinite(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)

// Each links to the overload whose mangled name holds the length of the name and the types' codes.
#define __smyle_link(length, name, codes) __asm__("_Z" #length #name codes)
#define __smyle_unary(length, name)                    \
  double name(double) __smyle_link(length, name, "d"); \
  float name##f(float) __smyle_link(length, name, "f");
#define __smyle_binary(length, name)                            \
  double name(double, double) __smyle_link(length, name, "dd"); \
  float name##f(float, float) __smyle_link(length, name, "ff");

// clang-format off
__smyle_unary(3, cos) __smyle_unary(3, erf) __smyle_unary(3, exp) __smyle_unary(3, log)
__smyle_unary(3, sin) __smyle_unary(3, tan) __smyle_unary(4, acos) __smyle_unary(4, asin)
__smyle_unary(4, atan) __smyle_unary(4, cbrt) __smyle_unary(4, ceil) __smyle_unary(4, cosh)
__smyle_unary(4, erfc) __smyle_unary(4, exp2) __smyle_unary(4, fabs) __smyle_unary(4, log2)
__smyle_unary(4, logb) __smyle_unary(4, rint) __smyle_unary(4, sinh) __smyle_unary(4, sqrt)
__smyle_unary(4, tanh) __smyle_unary(5, acosh) __smyle_unary(5, asinh) __smyle_unary(5, atanh)
__smyle_unary(5, exp10) __smyle_unary(5, expm1) __smyle_unary(5, floor) __smyle_unary(5, log10)
__smyle_unary(5, log1p) __smyle_unary(5, round) __smyle_unary(5, trunc) __smyle_unary(6, lgamma)
__smyle_unary(6, tgamma)
__smyle_binary(3, pow) __smyle_binary(4, fdim) __smyle_binary(4, fmax) __smyle_binary(4, fmin)
__smyle_binary(4, fmod) __smyle_binary(5, atan2) __smyle_binary(5, hypot)
__smyle_binary(8, copysign) __smyle_binary(9, nextafter) __smyle_binary(9, remainder)

double fma(double, double, double) __smyle_link(3, fma, "ddd");
// clang-format on
float fmaf(float, float, float) __smyle_link(3, fma, "fff");
double frexp(double, int*) __smyle_link(5, frexp, "dPi");
float frexpf(float, int*) __smyle_link(5, frexp, "fPi");
int ilogb(double) __smyle_link(5, ilogb, "d");
int ilogbf(float) __smyle_link(5, ilogb, "f");
double ldexp(double, int) __smyle_link(5, ldexp, "di");
float ldexpf(float, int) __smyle_link(5, ldexp, "fi");
double modf(double, double*) __smyle_link(4, modf, "dPd");
float modff(float, float*) __smyle_link(4, modf, "fPf");
double remquo(double, double, int*) __smyle_link(6, remquo, "ddPi");
float remquof(float, float, int*) __smyle_link(6, remquo, "ffPi");

static inline double nearbyint(double x) { return rint(x); }
static inline float nearbyintf(float x) { return rintf(x); }
static inline double scalbn(double x, int n) { return ldexp(x, n); }
static inline float scalbnf(float x, int n) { return ldexpf(x, n); }
static inline long lrint(double x) { return (long)rint(x); }
static inline long lrintf(float x) { return (long)rintf(x); }
static inline long lround(double x) { return (long)round(x); }
static inline long lroundf(float x) { return (long)roundf(x); }
