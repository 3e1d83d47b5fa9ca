#include <algorithm>
#include <bit>
#include <cmath>

#include "conformance/builtins/by_component.hpp"

namespace smyle::conformance {
namespace {

using IntegerFunctions = ByComponentTest;

TEST_F(IntegerFunctions, ComputeAsIfNothingOverflowed) {
  for (const Type& type : integer_types()) {
    const Type magnitude = integer_type(type.bits, false);
    const auto sum = [](Operands x) { return wide(x.a) + wide(x.b); };
    const auto product = [](Operands x) { return wide(x.a) * wide(x.b); };
    expect_all(
        {type, type, type},
        {
            {"abs(a)", magnitude, [](Operands x) { return std::abs(x.a); }},
            {"abs_diff(a, b)", magnitude, [](Operands x) { return std::abs(x.a - x.b); }},
            {"add_sat(a, b)", type, [&](Operands x) { return type.saturate(sum(x)); }},
            {"sub_sat(a, b)", type,
             [&](Operands x) { return type.saturate(wide(x.a) - wide(x.b)); }},
            {"hadd(a, b)", type, [&](Operands x) { return type.wrap(sum(x) >> 1); }},
            {"rhadd(a, b)", type, [&](Operands x) { return type.wrap((sum(x) + 1) >> 1); }},
            {"mul_hi(a, b)", type, [&](Operands x) { return type.wrap(product(x) >> type.bits); }},
            {"mad_hi(a, b, c)", type,
             [&](Operands x) { return type.wrap((product(x) >> type.bits) + wide(x.c)); }},
            {"mad_sat(a, b, c)", type,
             [&](Operands x) { return type.saturate(product(x) + wide(x.c)); }},
            {"min(a, b)", type, [](Operands x) { return std::min(x.a, x.b); }},
            {"clamp(a, b, max(b, c))", type,
             [](Operands x) { return std::clamp(x.a, x.b, std::max(x.b, x.c)); }},
        });
  }
}

TEST_F(IntegerFunctions, CountAndMoveBitsWithinTheTypesOwnWidth) {
  for (const Type& type : integer_types()) {
    const Type pattern = integer_type(type.bits, false);
    const auto bits = [&](Value value) { return static_cast<uint64_t>(pattern.wrap(wide(value))); };
    const auto rotated = [&](Operands x) {
      const Wide shifted = Wide{bits(x.a)} << (bits(x.b) % type.bits);
      return type.wrap(shifted | shifted >> type.bits);
    };
    std::vector<Case> cases = {
        {"clz(a)", type, [&](Operands x) { return type.bits - std::bit_width(bits(x.a)); }},
        {"popcount(a)", type, [&](Operands x) { return std::popcount(bits(x.a)); }},
        {"rotate(a, b)", type, rotated},
    };
    if (type.bits < 64)
      cases.push_back({"upsample(a, as_" + pattern.name + "$(b))",
                       integer_type(2 * type.bits, type.is_signed),
                       [&](Operands x) { return std::ldexp(x.a, type.bits) + bits(x.b); }});
    expect_all({type, type}, cases);
  }
}

TEST_F(IntegerFunctions, CountTrailingZerosInVersion3) {
  const auto counts = zeros<int>(4);
  run(kernel(R"(kernel void f(global int* out, long zero) {
        const char2 narrow = ctz((char2)((char)zero, (char)(zero - 128)));
        vstore4((int4)(narrow.x, narrow.y, (int)ctz(zero), (int)ctz(zero + (3L << 40))), 0, out);
      })",
             "-cl-std=CL3.0"),
      {1}, counts, cl_long{0});
  EXPECT_THAT(read(counts), testing::ElementsAre(8, 7, 64, 40));
}

TEST_F(IntegerFunctions, Multiply24BitOperands) {
  for (const Type& type : {integer_type(32, true), integer_type(32, false)}) {
    const auto product = [](Operands x) { return (wide(x.a) >> 8) * (wide(x.b) >> 8); };
    expect_all(
        {type, type, type},
        {
            {"mul24(a >> 8, b >> 8)", type, [&](Operands x) { return type.wrap(product(x)); }},
            {"mad24(a >> 8, b >> 8, c)", type,
             [&](Operands x) { return type.wrap(product(x) + wide(x.c)); }},
        });
  }
}

}  // namespace
}  // namespace smyle::conformance
