#include <cmath>

#include "conformance/builtins/by_component.hpp"

namespace smyle::conformance {
namespace {

using RelationalFunctions = ByComponentTest;

TEST_F(RelationalFunctions, GiveOneForAScalarAndMinusOneInAVector) {
  for (const Type& type : float_types()) {
    const auto is_normal = [&](Operands x) {
      return std::isfinite(x.a) &&
             std::fabs(x.a) >= std::ldexp(type.spacing_at(0), type.digits - 1);
    };
    const std::vector<std::pair<std::string, std::function<bool(Operands)>>> predicates = {
        {"isequal(a, b)", [](Operands x) { return x.a == x.b; }},
        {"isnotequal(a, b)", [](Operands x) { return x.a != x.b; }},
        {"isgreater(a, b)", [](Operands x) { return x.a > x.b; }},
        {"isgreaterequal(a, b)", [](Operands x) { return x.a >= x.b; }},
        {"isless(a, b)", [](Operands x) { return x.a < x.b; }},
        {"islessequal(a, b)", [](Operands x) { return x.a <= x.b; }},
        {"islessgreater(a, b)", [](Operands x) { return std::islessgreater(x.a, x.b); }},
        {"isordered(a, b)", [](Operands x) { return !std::isunordered(x.a, x.b); }},
        {"isunordered(a, b)", [](Operands x) { return std::isunordered(x.a, x.b); }},
        {"isfinite(a)", [](Operands x) { return std::isfinite(x.a); }},
        {"isinf(a)", [](Operands x) { return std::isinf(x.a); }},
        {"isnan(a)", [](Operands x) { return std::isnan(x.a); }},
        {"isnormal(a)", is_normal},
        {"signbit(a)", [](Operands x) { return std::signbit(x.a); }},
    };
    std::vector<Case> cases;
    cases.reserve(predicates.size());
    for (const auto& [call, holds] : predicates)
      cases.push_back({call, integer_type(type.bits, true),
                       [&](Operands x) { return holds(x) ? (x.in_vector ? -1 : 1) : 0; }});
    expect_all({type, type}, cases);
  }
}

TEST_F(RelationalFunctions, SelectByAnyBitOfAScalarAndTheTopBitInAVector) {
  for (const Type& type : all_types()) {
    const Type condition = integer_type(type.bits, true);
    const auto selected = [](Operands x) { return (x.in_vector ? x.c < 0 : x.c != 0) ? x.b : x.a; };
    const auto merged = [&](Operands x) {
      uint64_t a = 0, b = 0, c = 0;
      type.encode(x.a, &a);
      type.encode(x.b, &b);
      condition.encode(x.c, &c);
      const uint64_t bits = a ^ ((a ^ b) & c);
      return type.decode(&bits);
    };
    expect_all({type, type, condition},
               {
                   {"select(a, b, c)", type, selected},
                   {"select(a, b, as_u" + condition.name + "$(c))", type, selected},
                   {"bitselect(a, b, as_" + type.name + "$(c))", type, merged},
               });
  }
}

TEST_F(RelationalFunctions, AnyAndAllReadTheTopBitOfEachComponentAndNoPadding) {
  const auto answers = zeros<int>(16);
  // Component j of item i is negative if bit j of i is set.
  run(kernel(R"(kernel void f(global int* out) {
        const int i = get_global_id(0);
        const int4 signs = (int4)i << (int4)(31, 30, 29, 28) | 1;
        const char3 three = convert_char4_sat(signs).xyz;
        const long16 sixteen = convert_long4(signs).xxxxyyyyzzzzzzzw;
        out[i] = any(three) + 2 * all(three) + 4 * any(sixteen) + 8 * all(sixteen) + 16 * any(signs.x);
      })"),
      {16}, answers);
  const auto actual = read(answers);
  for (int i = 0; i < 16; ++i)
    EXPECT_EQ(actual[i],
              (i % 8 != 0) + 2 * (i % 8 == 7) + 4 * (i != 0) + 8 * (i == 15) + 16 * (i % 2))
        << i;
}

}  // namespace
}  // namespace smyle::conformance
