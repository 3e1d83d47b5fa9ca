#define BY_PRECISION(for_float, for_double) for_float
#include "builtins/math/generic/functions.h"

#if ON_CHIP
#include "builtins/math/native_chip.h"
#else
#include "builtins/math/native_cpu.h"
#endif

// The native_ and half_ functions that both devices build in the same way.

// Worst error on either device: 0.50 ULP.
BUILTIN float native_divide(float x, float y) { return x / y; }
// Worst error on either device: 0.50 ULP.
BUILTIN float native_recip(float x) { return 1 / x; }
// Worst error on either device: 0.50 ULP.
BUILTIN float native_sqrt(float x) { return sqrt(x); }
// Worst error on either device: 30.22 ULP.
BUILTIN float native_tan(float x) { return native_sin(x) / native_cos(x); }
// Worst error on either device: 134.36 ULP.
BUILTIN float native_powr(float x, float y) { return native_exp2(y * native_log2(x)); }

// Worst error on either device: 0.50 ULP; 8192 allowed.
BUILTIN float half_divide(float x, float y) { return x / y; }
// Worst error on either device: 0.50 ULP; 8192 allowed.
BUILTIN float half_recip(float x) { return 1 / x; }
// Worst error on either device: 0.50 ULP; 8192 allowed.
BUILTIN float half_sqrt(float x) { return sqrt(x); }
// Worst error on either device: 2458.22 ULP; 8192 allowed.
BUILTIN float half_tan(float x) { return half_sin(x) / half_cos(x); }
// Worst error on either device: 112.09 ULP; 8192 allowed.
BUILTIN float half_exp(float x) { return native_exp(x); }
// Worst error on either device: 51.55 ULP; 8192 allowed.
BUILTIN float half_exp2(float x) { return native_exp2(x); }
// Worst error on either device: 123.58 ULP; 8192 allowed.
BUILTIN float half_exp10(float x) { return native_exp10(x); }
// Worst error on either device: 123.47 ULP; 8192 allowed.
BUILTIN float half_log(float x) { return native_log(x); }
// Worst error on either device: 20.11 ULP; 8192 allowed.
BUILTIN float half_log2(float x) { return native_log2(x); }
// Worst error on either device: 130.36 ULP; 8192 allowed.
BUILTIN float half_log10(float x) { return native_log10(x); }
