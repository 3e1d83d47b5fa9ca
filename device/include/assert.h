// No guard: each inclusion follows NDEBUG anew.
#include <stdio.h>

#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) \
  ((condition) ? (void)0  \
               : (fprintf(stderr, "assertion failed: %s\n", #condition), __builtin_trap()))
#endif

#if __STDC_VERSION__ >= 201112L && __STDC_VERSION__ < 202311L
#define static_assert _Static_assert
#endif
