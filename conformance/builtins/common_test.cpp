#include <cmath>
#include <numbers>

#include "conformance/builtins/by_component.hpp"

namespace smyle::conformance {
namespace {

using CommonFunctions = ByComponentTest;

TEST_F(CommonFunctions, FollowTheirDefinitionsOnEveryKindOfValue) {
  constexpr Value degree = std::numbers::pi_v<Value> / 180;
  const auto sign = [](Operands x) -> Value {
    return std::isnan(x.a) ? 0 : x.a == 0 ? x.a : std::copysign(1, x.a);
  };
  for (const Type& type : float_types()) {
    const auto smoothstep = [](Operands x) {
      const Value t = std::fmin(std::fmax(x.a, -4), 4) / 8 + 0.5;
      return 1 + t * t * (3 - 2 * t);
    };
    expect_all({type, type},
               {
                   {"min(a, b)", type, [](Operands x) { return x.b < x.a ? x.b : x.a; }},
                   {"max(a, b)", type, [](Operands x) { return x.a < x.b ? x.b : x.a; }},
                   {substitute("clamp(a, (T)-3, (T)200)", "T", type.name), type,
                    [](Operands x) { return std::fmin(std::fmax(x.a, -3), 200); }},
                   {"step(a, b)", type, [](Operands x) { return x.b < x.a ? 0 : 1; }},
                   {"sign(a)", type, sign},
                   {"degrees(a)", type, [&](Operands x) { return type.round(x.a / degree); },
                    "vstore$", 2},
                   {"radians(a)", type, [&](Operands x) { return type.round(x.a * degree); },
                    "vstore$", 2},
                   // Its bound is absolute, so it is compared where a ULP has one size.
                   {substitute("1 + smoothstep((T)-4, (T)4, a)", "T", type.name), type, smoothstep,
                    "vstore$", 4},
               });
  }
}

TEST_F(CommonFunctions, MixIsExactOnSmallIntegers) {
  const Type small = integer_type(8, true);
  for (const Type& type : float_types()) {
    const auto call =
        substitute("mix(convert_T$(a), convert_T$(b), convert_T$(c) / 64) + 0", "T", type.name);
    expect_all({small, small, small},
               {{call, type, [](Operands x) { return x.a + (x.b - x.a) * x.c / 64; }}});
  }
}

}  // namespace
}  // namespace smyle::conformance
