// Every scalar maths function, for one precision. The including file defines BY_PRECISION.
// The errors beside them are from errors.tsv, which has the inputs too.
#pragma once

#include "builtins/math/generic/real.h"

// The coefficients are written in terms of real.h, and the functions in terms of both.
#include BY_PRECISION("builtins/math/coefficients/float.h", "builtins/math/coefficients/double.h")

#include "builtins/math/generic/error_function.h"
#include "builtins/math/generic/exponential.h"
#include "builtins/math/generic/gamma.h"
#include "builtins/math/generic/hyperbolic.h"
#include "builtins/math/generic/inverse_trigonometric.h"
#include "builtins/math/generic/logarithm.h"
#include "builtins/math/generic/power.h"
#include "builtins/math/generic/remainder.h"
#include "builtins/math/generic/representation.h"
#include "builtins/math/generic/rounding.h"
#include "builtins/math/generic/trigonometric.h"
