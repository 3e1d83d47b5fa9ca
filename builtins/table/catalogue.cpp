#include "builtins/table/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <sstream>

namespace smyle::builtins {
namespace {

// From the paper's tables "Built-in Functions to be supported". It writes expm1 as expml.
constexpr std::string_view ran_in_kernels =
    "fdim mad nextafter abs abs_diff add_sat clz hadd rhadd clamp mad24 mad_sat max min mul24 "
    "rotate sub_sat popcount step isequal isnotequal isgreater isgreaterequal isless islessequal "
    "islessgreater isordered bitselect select barrier";
constexpr std::string_view ran_on_the_host_only =
    "acos acospi asin asinpi atan atan2 atanpi ceil copysign cos cosh cospi expm1 fabs floor ldexp "
    "log log10 pow rsqrt sin sinh sinpi sqrt tan tanh degrees radians mix dot distance length "
    "normalize";

std::vector<std::string> words(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

Paper status_in_paper(const std::string& name) {
  if (std::ranges::count(words(ran_in_kernels), name) > 0) return Paper::RanInKernels;
  return std::ranges::count(words(ran_on_the_host_only), name) > 0 ? Paper::Named : Paper::Absent;
}

// Functions that are called alike. In `call`, {} stands for the name.
struct Group {
  std::string_view names;
  std::string_view call;
  std::string_view allowed{};
  double low = -8;
  double high = 8;
};

void add(Family& family, const char* type, const char* wide_type,
         std::initializer_list<Group> groups) {
  for (const Group& group : groups) {
    for (const std::string& name : words(group.names)) {
      const Call call{type, fmt::format(fmt::runtime(group.call), name), group.low, group.high};
      family.rows.push_back({name, call, wide_type, group.allowed, status_in_paper(name)});
    }
  }
  std::ranges::sort(family.rows, {}, &Row::name);
}

constexpr std::string_view unary = "{}(x)";
constexpr std::string_view binary = "{}(x, y)";
constexpr std::string_view ternary = "{}(x, y, z)";
constexpr std::string_view exact = "0";
constexpr double large = 1 << 23;

Family maths() {
  Family family{"Maths", 60};
  add(family, "float", "double",
      {{"asinh atan atanpi cbrt ceil cos cosh cospi erf erfc exp exp10 exp2 expm1 fabs floor ilogb "
        "logb rint round sin sinh sinpi tan tanh tanpi trunc",
        unary},
       {"acos acospi asin asinpi atanh", unary, "", -1, 1},
       {"acosh", unary, "", 1, 8},
       {"lgamma log log10 log1p log2 rsqrt tgamma", unary, "", 0},
       {"sqrt", unary, "3 / 0", 0},
       {"atan2 atan2pi copysign fdim fmax fmin fmod hypot maxmag minmag nextafter remainder",
        binary},
       {"pow powr", binary, "", 0},
       {"ldexp pown rootn", "{}(x, n)", "", 0},
       {"fma", ternary},
       {"mad", ternary, "any"},
       {"fract modf sincos", "{}(x, other)"},
       {"frexp lgamma_r", "{}(x, integer)", "", 0},
       {"remquo", "{}(x, y, integer)"},
       {"nan", "{}(bits)", exact}});
  return family;
}

Family reduced_maths() {
  Family family{"Maths of reduced accuracy", 0};
  for (const std::string prefix : {"half_", "native_"}) {
    const auto prefixed = [&](std::string_view names) {
      std::string result;
      for (const std::string& name : words(names)) result += prefix + name + ' ';
      return result;
    };
    add(family, "float", "",
        {{prefixed("cos exp exp10 exp2 recip sin tan"), unary},
         {prefixed("log log10 log2 rsqrt sqrt"), unary, "", 0},
         {prefixed("divide powr"), binary, "", 0}});
  }
  return family;
}

Family integer() {
  Family family{"Integer", 17};
  add(family, "int", "long",
      {{"abs clz ctz popcount", unary, exact, -large, large},
       {"abs_diff add_sat hadd max min mul_hi rhadd rotate sub_sat", binary, exact, -large, large},
       {"clamp mad_hi mad_sat", ternary, exact, -large, large}});
  add(family, "int", "",
      {{"mul24", binary, exact, -large, large},
       {"mad24", ternary, exact, -large, large},
       {"upsample", "{}((short)x, (ushort)y)", exact, -large, large}});
  return family;
}

Family common() {
  Family family{"Common", 9};
  add(family, "float", "double",
      {{"degrees radians", unary},
       {"sign", unary, exact},
       {"max min step", binary, exact},
       {"clamp", ternary, exact},
       {"mix", ternary, "absolute", 0, 1},
       {"smoothstep", "{}(-x, y, z)", "absolute", 0, 1}});
  // The paper has these three for integers only.
  for (Row& row : family.rows) {
    if (row.name == "clamp" || row.name == "max" || row.name == "min") row.paper = Paper::Absent;
  }
  return family;
}

Family geometric() {
  Family family{"Geometric", 7};
  add(family, "float4", "double4",
      {{"cross dot", binary, "absolute"},
       {"distance", binary, "by width"},
       {"length normalize", unary, "by width"}});
  add(family, "float4", "",
      {{"fast_distance", binary, "by width"}, {"fast_length fast_normalize", unary, "by width"}});
  return family;
}

Family relational() {
  Family family{"Relational", 16};
  add(family, "float", "double",
      {{"isfinite isinf isnan isnormal signbit", unary, exact},
       {"isequal isgreater isgreaterequal isless islessequal islessgreater isnotequal isordered "
        "isunordered",
        binary, exact}});
  add(family, "int", "long", {{"bitselect select", ternary, exact}});
  add(family, "int4", "long4", {{"all any", unary, exact}});
  return family;
}

Family barrier() {
  Family family{"Barrier", 1};
  add(family, "int", "", {{"barrier", "({}(CLK_LOCAL_MEM_FENCE), x)", exact}});
  return family;
}

Family others() {
  Family family{"Some conversions, loads, stores and atomics", 0};
  add(family, "float", "double",
      {{"convert_int convert_int_rte convert_int_sat convert_uchar_sat_rte", unary, exact},
       {"vstore_half", "({}(x, 0, (global half*)integer), x)", exact}});
  add(family, "int", "long", {{"convert_float convert_float_rtz", unary, exact, -1e9, 1e9}});
  add(family, "int", "",
      {{"vload_half", "{}(0, (global half*)(in + i))", exact, 0, 30000},
       {"atomic_add atomic_max", "{}(integer, x)", exact},
       {"atomic_cmpxchg", "{}(integer, x, y)", exact}});
  add(family, "uint4", "ulong4", {{"shuffle", binary, exact, 0}, {"shuffle2", ternary, exact, 0}});
  return family;
}

}  // namespace

std::vector<Family> catalogue() {
  return {maths(),     reduced_maths(), integer(), common(),
          geometric(), relational(),    barrier(), others()};
}

}  // namespace smyle::builtins
