// shuffle and shuffle2, one component of the mask at a time. A constant mask folds away.
#include "builtins/overloads.h"

// The sources have M components and the result has N.
#define SHUFFLE(T, M, N)                                             \
  BUILTIN T##N shuffle(T##M x, UNSIGNED(T, N) mask) {                \
    return (T##N)(shuffle(x, mask.lo), shuffle(x, mask.hi));         \
  }                                                                  \
  BUILTIN T##N shuffle2(T##M x, T##M y, UNSIGNED(T, N) mask) {       \
    return (T##N)(shuffle2(x, y, mask.lo), shuffle2(x, y, mask.hi)); \
  }

#define SHUFFLES_OF(T, M)                                                \
  HELPER T shuffle(T##M x, UNSIGNED(T, ) index) { return x[index % M]; } \
  HELPER T shuffle2(T##M x, T##M y, UNSIGNED(T, ) index) {               \
    const T from_x = shuffle(x, index), from_y = shuffle(y, index);      \
    return index & M ? from_y : from_x;                                  \
  }                                                                      \
  SHUFFLE(T, M, 2) SHUFFLE(T, M, 4) SHUFFLE(T, M, 8) SHUFFLE(T, M, 16)
ALL_TYPES(EVEN_VECTORS, SHUFFLES_OF)
