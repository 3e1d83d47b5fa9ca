// The rows of the table of built-ins.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "builtins/table/cost.hpp"

namespace smyle::builtins {

// What the SMYLE OpenCL paper says of a function.
enum class Paper { Absent, Named, RanInKernels };

struct Row {
  std::string name;
  Call call;                 // Of 32-bit operands.
  std::string wide_type;     // The 64-bit form of call.type, if the function has one.
  std::string_view allowed;  // Empty to take it from the measured errors.
  Paper paper = Paper::Absent;
};

struct Family {
  std::string_view name;
  int paper_count;  // The paper's count of OpenCL 1.2's functions; zero if it has no such family.
  std::vector<Row> rows;
};

std::vector<Family> catalogue();

}  // namespace smyle::builtins
