#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "builtins/math/accuracy/inputs.hpp"
#include "builtins/math/accuracy/judge.hpp"
#include "builtins/math/accuracy/sweep.hpp"

namespace smyle::builtins {
namespace {

const Function& named(std::string_view name, Precision precision = Precision::Float) {
  return *std::ranges::find_if(functions(), [&](const Function& function) {
    return function.name == name && function.precision == precision;
  });
}

void expect_within_bound(const Function& function, const Worst& worst) {
  EXPECT_LE(worst.error, function.allowed)
      << type_name(function.precision) << ' ' << function.name << std::hexfloat << " of "
      << worst.input.x << ", " << worst.input.y << " gave " << worst.result;
}

TEST(MathAccuracy, EdgeCasesFollowTheSpecificationOnBothDevices) {
  for (const Function& function : functions()) {
    expect_within_bound(function, worst_of(function, edge_inputs(function)));
  }
}

TEST(MathAccuracy, RandomInputsAreWithinTheBoundOnBothDevices) {
  for (const Function& function : functions()) {
    expect_within_bound(function, worst_of(function, random_inputs(function, 3000, 1)));
  }
}

TEST(MathAccuracy, SineAndCosineNeverPassOne) {
  std::vector<Input> peaks;
  for (int i = -20000; i < 20000; ++i) {
    peaks.push_back({i * 1e-7});
    peaks.push_back({std::numbers::pi / 2 + i * 1e-7});
  }
  for (const Function& function : functions()) {
    if (function.reference != "sin" && function.reference != "cos") continue;
    for (Entry* entry : {function.on_chip, function.on_cpu}) {
      EXPECT_EQ(std::ranges::max(evaluate(entry, peaks)), 1) << function.name;
    }
  }
}

TEST(MathAccuracy, PowersOfTwoAndSquaresAreExact) {
  for (const Precision precision : {Precision::Float, Precision::Double}) {
    for (int n = -120; n <= 120; ++n) {
      const double power = std::ldexp(1, n);
      const Input inputs[] = {{2, 1.0 * n}, {1.0 * n, 2}};
      EXPECT_EQ(evaluate(named("pow", precision).on_cpu, inputs),
                (std::vector{power, 1.0 * n * n}));
      EXPECT_EQ(evaluate(named("log2", precision).on_cpu, {{{power}}})[0], n);
    }
  }
}

TEST(MathJudge, CountsUlpsAndRejectsWrongSpecialValues) {
  EXPECT_EQ(error_of(named("cbrt"), {27}, 3 + 5 * 0x1p-22), 5);
  EXPECT_EQ(error_of(named("cbrt", Precision::Double), {27}, 3 - 0x1p-51), 1);
  EXPECT_EQ(error_of(named("sin"), {-0.0}, 0.0), INFINITY);
  EXPECT_EQ(error_of(named("cos"), {0}, 1 - 0x1p-24), INFINITY);
  EXPECT_EQ(error_of(named("log"), {2}, NAN), INFINITY);
  EXPECT_EQ(error_of(named("floor"), {-0.5}, -0.0), INFINITY);
}

TEST(MathSweep, PassesARightFunctionAndCatchesAWrongOne) {
  const Function& right = named("exp");
  Function sloppy = right;
  sloppy.on_chip = sloppy.on_cpu = named("half_exp").on_cpu;
  Function unlike = right;
  unlike.on_chip = sloppy.on_chip;
  const Function* const group[] = {&right, &sloppy, &unlike};
  const std::vector<Worst> worst = sweep(group, 2, 4099);
  expect_within_bound(right, worst[0]);
  EXPECT_GT(worst[1].error, right.allowed);
  EXPECT_EQ(worst[2].error, INFINITY);
}

}  // namespace
}  // namespace smyle::builtins
