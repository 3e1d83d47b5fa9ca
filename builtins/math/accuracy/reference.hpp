// The true values of the functions that round, from MPFR and from the host's C library.
#pragma once

#include <mpfr.h>

#include <string_view>

namespace smyle::builtins {

enum class Symmetry { None, Odd, Even };

struct Reference {
  std::string_view name;
  // Returns zero if the result is exact.
  int (*precise)(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y);
  // For one float operand: far quicker, and good to about 2^-26 of a float's ULP.
  double (*quick)(double x) = nullptr;
  Symmetry symmetry = Symmetry::None;
};

// Throws std::out_of_range if there is none.
const Reference& reference_named(std::string_view name);

}  // namespace smyle::builtins
