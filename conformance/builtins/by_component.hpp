// A fixture that compares built-ins which work by component with arithmetic done on the host.
#pragma once

#include <functional>

#include "conformance/builtins/types.hpp"
#include "conformance/support/opencl_test.hpp"

namespace smyle::conformance {

struct Operands {
  Value a, b, c;
  bool in_vector;
};

struct Case {
  std::string expression;  // Of a, b and c. Each $ becomes the width, or nothing for a scalar.
  Type result;
  std::function<Value(Operands)> expected;
  std::string store = "vstore$";
  int allowed_ulp = 0;
};

class ByComponentTest : public OpenCLTest {
 protected:
  // Runs each case on edge values and seeded random ones, as scalars and at one vector width.
  // The widths take turns, since building all six would take most of the suite's time.
  void expect_all(const std::vector<Type>& operand_types, const std::vector<Case>& cases);

 private:
  size_t turn_ = 0;
};

// `text` with each `mark` replaced.
std::string substitute(std::string text, const std::string& mark, const std::string& replacement);

}  // namespace smyle::conformance
