// Every routine, beside the host's own arithmetic as its oracle.
#pragma once

#include <string>
#include <vector>

#include "softfloat/tests/operands.hpp"

namespace smyle::softfloat {

// Results are bits. Every NaN result is made the same, since payloads are not compared.
using Evaluate = void (*)(std::span<const Operands> batch, uint64_t* results);

struct Operation {
  std::string name;
  // OpenCL C for the result, with the operands a, b and c of `operand_type`.
  std::string operand_type;
  std::string result_type;
  std::string expression;
  void (*draw)(Random&, std::span<Operands>);
  Evaluate ours;
  Evaluate expected;
  uint64_t (*comparable)(uint64_t result);  // Makes NaNs the same in a result from elsewhere.
  bool has_one_word_operand;                // So that trying every input is feasible.
};

const std::vector<Operation>& operations();

// Describes the first of `results` that the oracle disputes, or else is empty.
std::string first_mismatch(const Operation& operation, std::span<const Operands> batch,
                           std::span<const uint64_t> results);

// The same for the host's build of a routine, on `count` seeded inputs or on all 2^32.
std::string check_sample(const Operation& operation, uint64_t count);
std::string check_every_input(const Operation& operation);

}  // namespace smyle::softfloat
