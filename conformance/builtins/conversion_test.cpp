#include <algorithm>
#include <cmath>

#include "conformance/builtins/by_component.hpp"

namespace smyle::conformance {
namespace {

using Conversions = ByComponentTest;

std::string conversion(const Type& to, const std::string& suffix) {
  return "convert_" + to.name + "$" + suffix + "(a)";
}

TEST_F(Conversions, BetweenIntegersWrapOrSaturateInAnyRoundingMode) {
  size_t turn = 0;
  for (const Type& from : integer_types()) {
    std::vector<Case> cases;
    for (const Type& to : integer_types()) {
      const auto& mode = rounding_modes[turn++ % rounding_modes.size()];
      cases.push_back({conversion(to, mode), to, [=](Operands x) { return to.wrap(wide(x.a)); }});
      cases.push_back(
          {conversion(to, "_sat" + mode), to, [=](Operands x) { return to.saturate(wide(x.a)); }});
    }
    expect_all({from}, cases);
  }
}

// Out of range, the specification only defines the _sat forms. Smyle's others do the same.
TEST_F(Conversions, FromFloatingPointRoundThenSaturateAndTurnNanToZero) {
  size_t turn = 0;
  for (const Type& from : float_types()) {
    for (const Type& to : integer_types()) {
      std::vector<Case> cases;
      for (const auto& mode : rounding_modes) {
        const auto expected = [&](Operands x) {
          const Value integer = round_to_integer(x.a, mode.empty() ? "_rtz" : mode);
          return std::isnan(x.a) ? 0 : std::clamp(integer, to.lowest(), to.highest());
        };
        cases.push_back({conversion(to, turn++ % 3 ? "_sat" + mode : mode), to, expected});
      }
      expect_all({from}, cases);
    }
  }
}

TEST_F(Conversions, ToFloatingPointRoundOnceInTheirMode) {
  for (const Type& from : all_types()) {
    std::vector<Case> cases;
    for (const Type& to : float_types())
      for (const auto& mode : rounding_modes)
        cases.push_back(
            {conversion(to, mode), to, [=](Operands x) { return to.round(x.a, mode); }});
    expect_all({from}, cases);
  }
}

TEST_F(Conversions, ToHalfRoundOnceInTheirMode) {
  for (const Type& from : float_types()) {
    std::vector<Case> cases;
    cases.reserve(rounding_modes.size());
    for (const auto& mode : rounding_modes)
      cases.push_back({"a", half_type, [=](Operands x) { return half_type.round(x.a, mode); },
                       "vstore_half$" + mode});
    expect_all({from}, cases);
  }
}

TEST_F(Conversions, FromHalfAreExact) {
  const Case load{"a", float_type, [](Operands x) { return x.a; }};
  expect_all({half_type}, std::vector(5, load));  // One for each vector width.
}

}  // namespace
}  // namespace smyle::conformance
