#define BY_PRECISION(for_float, for_double) for_float
#include "builtins/math/generic/functions.h"

#if ON_CHIP
#include "builtins/math/native_chip.h"
#else
#include "builtins/math/native_cpu.h"
#endif

// The native_ and half_ functions that both devices build in the same way.

BUILTIN float native_divide(float x, float y) { return x / y; }
BUILTIN float native_recip(float x) { return 1 / x; }
BUILTIN float native_sqrt(float x) { return sqrt(x); }
BUILTIN float native_tan(float x) { return native_sin(x) / native_cos(x); }
BUILTIN float native_powr(float x, float y) { return native_exp2(y * native_log2(x)); }

BUILTIN float half_divide(float x, float y) { return x / y; }
BUILTIN float half_recip(float x) { return 1 / x; }
BUILTIN float half_sqrt(float x) { return sqrt(x); }
BUILTIN float half_tan(float x) { return half_sin(x) / half_cos(x); }
BUILTIN float half_exp(float x) { return native_exp(x); }
BUILTIN float half_exp2(float x) { return native_exp2(x); }
BUILTIN float half_exp10(float x) { return native_exp10(x); }
BUILTIN float half_log(float x) { return native_log(x); }
BUILTIN float half_log2(float x) { return native_log2(x); }
BUILTIN float half_log10(float x) { return native_log10(x); }
