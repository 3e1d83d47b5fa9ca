// OpenCL's integer built-ins for bare-metal C, on integers of up to 32 bits. As in OpenCL C, the
// arguments of one call have one type.
#pragma once

#define SR_OVERLOAD __attribute__((overloadable, const))
#define SR_INTEGER_FUNCTIONS(T, Unsigned) \
  SR_OVERLOAD Unsigned abs_diff(T, T);    \
  SR_OVERLOAD T add_sat(T, T);            \
  SR_OVERLOAD T sub_sat(T, T);            \
  SR_OVERLOAD T hadd(T, T);               \
  SR_OVERLOAD T rhadd(T, T);              \
  SR_OVERLOAD T clamp(T, T, T);           \
  SR_OVERLOAD T clz(T);                   \
  SR_OVERLOAD T popcount(T);              \
  SR_OVERLOAD T mad_hi(T, T, T);          \
  SR_OVERLOAD T mad_sat(T, T, T);         \
  SR_OVERLOAD T max(T, T);                \
  SR_OVERLOAD T min(T, T);                \
  SR_OVERLOAD T mul_hi(T, T);             \
  SR_OVERLOAD T rotate(T, T);

SR_INTEGER_FUNCTIONS(char, unsigned char)
SR_INTEGER_FUNCTIONS(unsigned char, unsigned char)
SR_INTEGER_FUNCTIONS(short, unsigned short)
SR_INTEGER_FUNCTIONS(unsigned short, unsigned short)
SR_INTEGER_FUNCTIONS(int, unsigned)
SR_INTEGER_FUNCTIONS(unsigned, unsigned)

SR_OVERLOAD int mul24(int, int);
SR_OVERLOAD unsigned mul24(unsigned, unsigned);
SR_OVERLOAD int mad24(int, int, int);
SR_OVERLOAD unsigned mad24(unsigned, unsigned, unsigned);

#undef SR_INTEGER_FUNCTIONS
#undef SR_OVERLOAD
