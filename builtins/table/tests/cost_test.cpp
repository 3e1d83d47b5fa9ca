#include "builtins/table/cost.hpp"

#include <gtest/gtest.h>

namespace smyle::builtins {
namespace {

TEST(ChipCost, NativeFunctionsTakeAtMostOneHundredInstructions) {
  const std::vector<Call> calls = {
      {"float", "native_exp(x)", -8, 8},       {"float", "native_exp(x)", -80, 80},
      {"float", "native_log(x)", 0, 256},      {"float", "native_log(x)", 0.75, 1.25},
      {"float", "native_log(x)", 1, 1.00001},  {"float", "native_sin(x)", -8, 8},
      {"float", "native_sin(x)", 0.001, 0.01}, {"float", "native_sin(x)", 0, 60000},
  };
  const std::vector<Cost> costs = measure_costs(calls);
  for (size_t i = 0; i < calls.size(); ++i) {
    SCOPED_TRACE(testing::Message() << calls[i].expression << " up to " << calls[i].high);
    // The functions are inlined; a call and a return would add four instructions.
    EXPECT_LE(costs[i].instructions + 4, 100);
    // Four multiplications are the least that any of them needs.
    EXPECT_GT(costs[i].cycles, 4 * 12);
  }
}

}  // namespace
}  // namespace smyle::builtins
