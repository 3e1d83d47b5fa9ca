// Measures what a call of a built-in costs on the chip.
#pragma once

#include <string>
#include <vector>

namespace smyle::builtins {

// The expression may use the operands x, y and z of `type`, spread evenly from low to high; an int
// n from 3 to 10; unsigned `bits` of x's size; and the pointers `other` and `integer`.
struct Call {
  std::string type;
  std::string expression;
  double low = 0;
  double high = 0;
};

struct Cost {
  double instructions = 0;
  double cycles = 0;
};

// The means on one core with warm caches, beyond those of a loop that only copies x. It must be
// the process's one use of OpenCL, since it chooses the settings.
std::vector<Cost> measure_costs(const std::vector<Call>& calls);

}  // namespace smyle::builtins
