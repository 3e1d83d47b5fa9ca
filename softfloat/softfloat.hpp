// Correctly rounded IEEE 754 arithmetic and 64-bit division, in 32-bit integer code.
#pragma once

#include "softfloat/fast/add.hpp"
#include "softfloat/fast/compare.hpp"
#include "softfloat/fast/convert.hpp"
#include "softfloat/fast/divide.hpp"
#include "softfloat/fast/fma.hpp"
#include "softfloat/fast/multiply.hpp"
#include "softfloat/fast/sqrt.hpp"
#include "softfloat/integer.hpp"
