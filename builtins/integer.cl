// The integer functions. Arithmetic that may wrap is done in the unsigned type.
#include "builtins/overloads.h"

#define SIGNED_ABS(T, N) \
  BUILTIN u##T##N abs(T##N x) { return AS(u##T##N, __builtin_elementwise_abs(x)); }
SIGNED_TYPES(ALL_WIDTHS, SIGNED_ABS)

#define UNSIGNED_ABS(T, N) \
  BUILTIN T##N abs(T##N x) { return x; }
UNSIGNED_TYPES(ALL_WIDTHS, UNSIGNED_ABS)

#define ARITHMETIC(T, N)                                                               \
  BUILTIN UNSIGNED(T, N) abs_diff(T##N x, T##N y) {                                    \
    return AS(UNSIGNED(T, N), max(x, y)) - AS(UNSIGNED(T, N), min(x, y));              \
  }                                                                                    \
  BUILTIN T##N add_sat(T##N x, T##N y) { return __builtin_elementwise_add_sat(x, y); } \
  BUILTIN T##N sub_sat(T##N x, T##N y) { return __builtin_elementwise_sub_sat(x, y); } \
  BUILTIN T##N hadd(T##N x, T##N y) { return (x & y) + ((x ^ y) >> 1); }               \
  BUILTIN T##N rhadd(T##N x, T##N y) { return (x | y) - ((x ^ y) >> 1); }              \
  BUILTIN T##N mad_hi(T##N x, T##N y, T##N z) {                                        \
    return CAST(T, N, AS(UNSIGNED(T, N), mul_hi(x, y)) + AS(UNSIGNED(T, N), z));       \
  }
INTEGER_TYPES(ALL_WIDTHS, ARITHMETIC)

#define BITWISE(T, N)                                                               \
  BUILTIN T##N clz(T##N x) { return __builtin_elementwise_clzg(x, (T##N)BITS(T)); } \
  BUILTIN T##N ctz(T##N x) { return __builtin_elementwise_ctzg(x, (T##N)BITS(T)); } \
  BUILTIN T##N popcount(T##N x) { return __builtin_elementwise_popcount(x); }       \
  BUILTIN T##N rotate(T##N x, T##N count) { return __builtin_elementwise_fshl(x, x, count); }
INTEGER_TYPES(ALL_WIDTHS, BITWISE)

// The specification leaves operands wider than 24 bits open, and neither device gains by them.
#define MULTIPLY_24(T, N)                                              \
  BUILTIN T##N mul24(T##N x, T##N y) { return mad24(x, y, (T##N)0); }  \
  BUILTIN T##N mad24(T##N x, T##N y, T##N z) {                         \
    return AS(T##N, AS(uint##N, x) * AS(uint##N, y) + AS(uint##N, z)); \
  }
ALL_WIDTHS(int, MULTIPLY_24)
ALL_WIDTHS(uint, MULTIPLY_24)

#define WIDENING(T, N, Wide)                                                \
  BUILTIN T##N mul_hi(T##N x, T##N y) {                                     \
    return CAST(T, N, CAST(Wide, N, x) * CAST(Wide, N, y) >> BITS(T));      \
  }                                                                         \
  BUILTIN T##N mad_sat(T##N x, T##N y, T##N z) {                            \
    return convert_##T##N##_sat(                                            \
        (Wide##N)(CAST(Wide, N, x) * CAST(Wide, N, y) + CAST(Wide, N, z))); \
  }                                                                         \
  BUILTIN Wide##N upsample(T##N high, UNSIGNED(T, N) low) {                 \
    return CAST(Wide, N, high) << BITS(T) | CAST(Wide, N, low);             \
  }
ALL_WIDTHS(char, WIDENING, short)
ALL_WIDTHS(uchar, WIDENING, ushort)
ALL_WIDTHS(short, WIDENING, int)
ALL_WIDTHS(ushort, WIDENING, uint)
ALL_WIDTHS(int, WIDENING, long)
ALL_WIDTHS(uint, WIDENING, ulong)

// Long multiplication on 32-bit digits, which is what MIPS and the host's vector units multiply.
BUILTIN ulong mul_hi(ulong x, ulong y) {
  const ulong x_low = (uint)x, x_high = x >> 32;
  const ulong y_low = (uint)y, y_high = y >> 32;
  const ulong first = x_high * y_low + (x_low * y_low >> 32);
  const ulong second = x_low * y_high + (uint)first;
  return x_high * y_high + (first >> 32) + (second >> 32);
}

// Reading a negative factor as unsigned adds 2^64 times the other factor to the product.
BUILTIN long mul_hi(long x, long y) {
  return mul_hi((ulong)x, (ulong)y) - (x < 0 ? y : 0) - (y < 0 ? x : 0);
}

BUILTIN ulong mad_sat(ulong x, ulong y, ulong z) {
  return mul_hi(x, y) != 0 ? ULONG_MAX : add_sat(x * y, z);
}

// The 128-bit sum fits if its high half only repeats the sign of its low half.
BUILTIN long mad_sat(long x, long y, long z) {
  const ulong low = (ulong)x * y + z;
  const long high = mul_hi(x, y) + (z >> 63) + (low < (ulong)z);
  const long limit = high < 0 ? LONG_MIN : LONG_MAX;
  return high == (long)low >> 63 ? (long)low : limit;
}

VECTORS(long, BY_COMPONENT_2, mul_hi)
VECTORS(ulong, BY_COMPONENT_2, mul_hi)
VECTORS(long, BY_COMPONENT_3, mad_sat)
VECTORS(ulong, BY_COMPONENT_3, mad_sat)
