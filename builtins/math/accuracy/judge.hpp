// Measures a result's error, as the specification defines it.
#pragma once

#include <bit>
#include <cmath>

#include "builtins/math/accuracy/function.hpp"

namespace smyle::builtins {

// The half_ functions' angles end here, and so does what we promise of the native_ functions.
inline constexpr double reduced_range = 0x1p16;

inline bool takes_angle(const Function& function) {
  return function.reference == "sin" || function.reference == "cos" || function.reference == "tan";
}

// NaNs match whatever their sign and payload.
inline bool same_bits(double a, double b) {
  return std::bit_cast<uint64_t>(a) == std::bit_cast<uint64_t>(b) ||
         (std::isnan(a) && std::isnan(b));
}

// In ULP. It is infinite for a wrong special value or a zero of the wrong sign, and for an inexact
// result at an operand of zero or infinity where the true one can be represented.
double error_of(const Function& function, const Input& input, double result);

struct Worst {
  double error = 0;
  Input input;
  double result = 0;

  void consider(const Function& function, const Input& candidate, double its_result);
  void consider(const Worst& other) {
    if (other.error > error) *this = other;
  }
};

// Of both devices. Where they should give the same bits and do not, the error is infinite.
Worst worst_of(const Function& function, std::span<const Input> inputs);

}  // namespace smyle::builtins
