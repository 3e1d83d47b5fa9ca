// On the CPU, a kernel's work-items run innermost along one dimension of the range, its lead axis.
#pragma once

#include <string>

namespace smyle::compiler {

// Names a byte in the shared object that holds the lead axis. Without one, that is x.
inline std::string lead_axis_symbol(const std::string& kernel_symbol) {
  return "lead_axis." + kernel_symbol;
}

// The dimensions from the innermost out: the lead axis trades places with x.
constexpr unsigned dimension_at(unsigned place, unsigned lead_axis) {
  if (place == 0) return lead_axis;
  return place == lead_axis ? 0 : place;
}

}  // namespace smyle::compiler
