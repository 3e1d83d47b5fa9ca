#include "builtins/math/accuracy/function.hpp"

#include <climits>
#include <cmath>

namespace smyle::builtins {

#define DECLARE(name, T) extern "C" Entry chip_##name##_##T, cpu_##name##_##T;
#define EXACT(name, ...) DECLARE(name, float) DECLARE(name, double)
#define APPROXIMATE EXACT
#define PART EXACT
#define REDUCED(name, ...) DECLARE(half_##name, float) DECLARE(native_##name, float)
#include "builtins/math/accuracy/list.h"
#undef EXACT
#undef APPROXIMATE
#undef PART
#undef REDUCED

namespace {

// What the specification says of the results that C has no function for.

template <typename T>
T fraction_above_floor(T x) {
  if (std::isnan(x)) return x;
  if (x == 0 || std::isinf(x)) return std::copysign(T{0}, x);
  return std::fmin(x - std::floor(x), std::nextafter(T{1}, T{0}));
}

int sign_of_gamma(double x) {
  if (x > 0) return 1;
  if (std::isnan(x) || x == std::floor(x)) return 0;
  return static_cast<int64_t>(std::floor(x)) % 2 == 0 ? 1 : -1;
}

double by_magnitude(double x, double y, double if_greater, double if_less, double otherwise) {
  if (std::fabs(x) > std::fabs(y)) return if_greater;
  return std::fabs(x) < std::fabs(y) ? if_less : otherwise;
}

// C's remquo promises only three bits. These steps are exact, given long double's range.
int low_quotient_bits(long double x, long double y) {
  const long double reduced = std::fmod(x, 128 * y);
  if (std::isnan(reduced)) return 0;
  return static_cast<int>(std::lround((reduced - std::remainder(reduced, y)) / y) % 128);
}

template <typename T, auto expression>
void exact_entry(const double* x, const double* y, const double* z, double* results, int count) {
  for (int i = 0; i < count; ++i) results[i] = expression(T(x[i]), y[i], T(z[i]));
}

constexpr double UNSPECIFIED = 0;
constexpr double lgamma_bound = 32;
constexpr double half_bound = 8192;
constexpr double native_bound = 512;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define ROW(name, T, precision, operands, rule, allowed, ...) \
  {#name,   Precision::precision, Operands::operands, rule,   \
   allowed, chip_##name##_##T,    cpu_##name##_##T,   __VA_ARGS__},
#define BOTH(name, ...) ROW(name, float, Float, __VA_ARGS__) ROW(name, double, Double, __VA_ARGS__)
#define PART(name, operands, allowed, reference, expression)              \
  BOTH(name, operands, (allowed) > 0 ? Rule::Bounded : Rule::Unspecified, \
       (allowed) > 0 ? (allowed) : lgamma_bound, #expression, #reference)
#define APPROXIMATE(name, operands, allowed) PART(name, operands, allowed, name, )
#define REDUCED(name, operands)                                               \
  ROW(half_##name, float, Float, operands, Rule::Half, half_bound, "", #name) \
  ROW(native_##name, float, Float, operands, Rule::Native, native_bound, "", #name)
#define SECOND_X(T)
#define SECOND_XY(T) const T y = second;
#define SECOND_XYZ SECOND_XY
#define SECOND_XN(T) const int n = second;
#define EXACT_ROW(name, T, precision, operands, expression, expected)                          \
  ROW(name, T, precision, operands, Rule::Exact, 0, #expression, "",                           \
      exact_entry<T, [](T x, [[maybe_unused]] double second, [[maybe_unused]] T z) -> double { \
        [[maybe_unused]] T other = 0;                                                          \
        [[maybe_unused]] int integer = 0;                                                      \
        SECOND_##operands(T) return expected;                                                  \
      }>)
#define EXACT(name, operands, expression, expected)             \
  EXACT_ROW(name, float, Float, operands, expression, expected) \
  EXACT_ROW(name, double, Double, operands, expression, expected)
// NOLINTEND(bugprone-macro-parentheses)

constexpr Function table[] = {
#include "builtins/math/accuracy/list.h"  // NOLINT(readability-duplicate-include)
};

}  // namespace

std::span<const Function> functions() { return table; }

std::vector<double> evaluate(Entry* entry, std::span<const Input> inputs) {
  std::vector<double> x, y, z;
  for (const Input& input : inputs) {
    x.push_back(input.x);
    y.push_back(input.y);
    z.push_back(input.z);
  }
  std::vector<double> results(inputs.size());
  entry(x.data(), y.data(), z.data(), results.data(), static_cast<int>(inputs.size()));
  return results;
}

}  // namespace smyle::builtins
