#define BY_PRECISION(for_float, for_double) for_double
#include "builtins/math/generic/functions.h"
