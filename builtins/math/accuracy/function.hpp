// The maths built-ins of both devices, compiled for the host, with what each should return.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace smyle::builtins {

enum class Precision { Float, Double };
enum class Operands { X, XY, XN, XYZ };

enum class Rule {
  Exact,        // The same bits as the C library.
  Bounded,      // Within the specification's bound.
  Unspecified,  // lgamma. For negative x, errors are in ULP of at least 16.
  Half,         // Subnormals may count as zero, and angles end at 2^16.
  Native,       // Judged for normal operands up to 2^16 and results from 2^-8 to 2^8.
};

// One call's operands. An int operand is in y.
struct Input {
  double x = 0;
  double y = 0;
  double z = 0;
};

using Entry = void(const double* x, const double* y, const double* z, double* results, int count);

struct Function {
  std::string_view name;
  Precision precision;
  Operands operands;
  Rule rule;
  double allowed;  // In ULP. Where the specification has no bound, it is our own.
  Entry* on_chip;
  Entry* on_cpu;
  std::string_view expression;  // In OpenCL C, as in list.h. Empty for a plain call.
  std::string_view reference;   // See reference.hpp. Exact functions have `exact` instead.
  Entry* exact = nullptr;

  bool same_on_both_devices() const { return rule != Rule::Half && rule != Rule::Native; }
};

std::span<const Function> functions();

std::vector<double> evaluate(Entry* entry, std::span<const Input> inputs);

inline std::string_view type_name(Precision precision) {
  return precision == Precision::Float ? "float" : "double";
}

}  // namespace smyle::builtins
