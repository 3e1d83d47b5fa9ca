// Macros that write a built-in once for every scalar type and vector width.
//
// A definition is a macro of a scalar type T and a width N, which is empty for scalars, so that
// T##N is always the whole type:
//
//   #define STEP(T, N) BUILTIN T##N step(T##N edge, T##N x) { return x < edge ? (T##N)0 : 1; }
//   FLOAT_TYPES(ALL_WIDTHS, STEP)
//
// Every list calls its first argument with each of its items, followed by the other arguments.
#pragma once

#define BUILTIN __attribute__((overloadable))
#define HELPER static inline __attribute__((overloadable))

#define PASTE(a, b) PASTE_EXPANDED(a, b)
#define PASTE_EXPANDED(a, b) a##b

// clang-format off
#define SIGNED_TYPES(EACH, ...) \
  EACH(char, __VA_ARGS__) EACH(short, __VA_ARGS__) EACH(int, __VA_ARGS__) EACH(long, __VA_ARGS__)
#define UNSIGNED_TYPES(EACH, ...) \
  EACH(uchar, __VA_ARGS__) EACH(ushort, __VA_ARGS__) EACH(uint, __VA_ARGS__) EACH(ulong, __VA_ARGS__)
#define INTEGER_TYPES(...) SIGNED_TYPES(__VA_ARGS__) UNSIGNED_TYPES(__VA_ARGS__)
#define FLOAT_TYPES(EACH, ...) EACH(float, __VA_ARGS__) EACH(double, __VA_ARGS__)
#define ALL_TYPES(...) INTEGER_TYPES(__VA_ARGS__) FLOAT_TYPES(__VA_ARGS__)

// These call DEFINE(T, N, ...).
#define WIDTH(N, T, DEFINE, ...) DEFINE(T, N __VA_OPT__(,) __VA_ARGS__)
#define SCALAR(...) WIDTH(, __VA_ARGS__)
#define EVEN_VECTORS(...) \
  WIDTH(2, __VA_ARGS__) WIDTH(4, __VA_ARGS__) WIDTH(8, __VA_ARGS__) WIDTH(16, __VA_ARGS__)
#define VECTORS(...) \
  WIDTH(2, __VA_ARGS__) WIDTH(3, __VA_ARGS__) WIDTH(4, __VA_ARGS__) WIDTH(8, __VA_ARGS__) \
  WIDTH(16, __VA_ARGS__)
#define ALL_WIDTHS(...) SCALAR(__VA_ARGS__) VECTORS(__VA_ARGS__)
// clang-format on

// The integer types with components of T's size, and a value's bits seen as one of them.
#define SIGNED(T, N) PASTE(SIGNED_##T, N)
#define UNSIGNED(T, N) PASTE(u, SIGNED(T, N))
#define AS(Type, x) __builtin_astype((x), Type)
#define SIGNED_char char
#define SIGNED_uchar char
#define SIGNED_short short
#define SIGNED_ushort short
#define SIGNED_int int
#define SIGNED_uint int
#define SIGNED_float int
#define SIGNED_long long
#define SIGNED_ulong long
#define SIGNED_double long
#define BITS(T) (8 * (int)sizeof(T))

// The range of an integer type, as values of that type.
#define IS_SIGNED(T) ((T) - 1 < 0)
#define HIGHEST(T) ((T)(ULONG_MAX >> (64 - BITS(T) + IS_SIGNED(T))))
#define LOWEST(T) ((T)~HIGHEST(T))

// C's cast of each component of x to T.
#define CAST(T, N, x) CAST_##N(PASTE(T, N), x)
#define CAST_(Type, x) ((Type)(x))
#define CAST_2(Type, x) __builtin_convertvector((x), Type)
#define CAST_3 CAST_2
#define CAST_4 CAST_2
#define CAST_8 CAST_2
#define CAST_16 CAST_2

// A vector of width N in two parts, each a scalar or a narrower vector.
#define LOW(N, x) (x).lo
#define HIGH(N, x) (x).HIGH_##N
#define HIGH_2 hi
#define HIGH_3 z
#define HIGH_4 hi
#define HIGH_8 hi
#define HIGH_16 hi

// Vector forms that apply the scalar form to each component:
//
//   FLOAT_TYPES(VECTORS, BY_COMPONENT_1, sin)
//   VECTORS(float, BY_COMPONENT_OF_2, pown, float, int)
//
// BY_COMPONENT_OF takes the result's type and then the type of each argument after the first.
#define BY_COMPONENT_OF_1(T, N, name, Result)                     \
  BUILTIN PASTE(Result, N) name(T##N a) {                         \
    return (PASTE(Result, N))(name(LOW(N, a)), name(HIGH(N, a))); \
  }
#define BY_COMPONENT_OF_2(T, N, name, Result, B)                                         \
  BUILTIN PASTE(Result, N) name(T##N a, B##N b) {                                        \
    return (PASTE(Result, N))(name(LOW(N, a), LOW(N, b)), name(HIGH(N, a), HIGH(N, b))); \
  }
#define BY_COMPONENT_1(T, N, name) BY_COMPONENT_OF_1(T, N, name, T)
#define BY_COMPONENT_2(T, N, name) BY_COMPONENT_OF_2(T, N, name, T, T)
#define BY_COMPONENT_3(T, N, name)                           \
  BUILTIN T##N name(T##N a, T##N b, T##N c) {                \
    return (T##N)(name(LOW(N, a), LOW(N, b), LOW(N, c)),     \
                  name(HIGH(N, a), HIGH(N, b), HIGH(N, c))); \
  }

// The form of a two-argument function whose second argument is one scalar for all components.
#define WITH_SCALAR_SECOND(T, N, name) \
  BUILTIN T##N name(T##N a, T b) { return name(a, (T##N)b); }

// These call DEFINE(T, N, SPACE, ...) for each address space that a pointer argument may be in.
#define WRITABLE_SPACES(T, N, DEFINE, ...)        \
  DEFINE(T, N, global __VA_OPT__(, ) __VA_ARGS__) \
  DEFINE(T, N, local __VA_OPT__(, ) __VA_ARGS__)  \
  DEFINE(T, N, private __VA_OPT__(, ) __VA_ARGS__)
#define READABLE_SPACES(T, N, DEFINE, ...)                 \
  WRITABLE_SPACES(T, N, DEFINE __VA_OPT__(, ) __VA_ARGS__) \
  DEFINE(T, N, constant __VA_OPT__(, ) __VA_ARGS__)
