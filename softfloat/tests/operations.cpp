#include "softfloat/tests/operations.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <sstream>

#include "softfloat/softfloat.hpp"

namespace smyle::softfloat {
namespace {

using Half = _Float16;

template <typename T>
constexpr const char* opencl_name = nullptr;
template <>
constexpr const char* opencl_name<Half> = "half";
template <>
constexpr const char* opencl_name<float> = "float";
template <>
constexpr const char* opencl_name<double> = "double";
template <>
constexpr const char* opencl_name<int32_t> = "int";
template <>
constexpr const char* opencl_name<uint32_t> = "uint";
template <>
constexpr const char* opencl_name<int64_t> = "long";
template <>
constexpr const char* opencl_name<uint64_t> = "ulong";

template <typename Float>
using FormatOf = std::conditional_t<sizeof(Float) == 8, Binary64,
                                    std::conditional_t<sizeof(Float) == 4, Binary32, Binary16>>;

template <typename T>
T from_bits(uint64_t bits) {
  T value;
  std::memcpy(&value, &bits, sizeof(T));
  return value;
}

template <typename T>
uint64_t comparable_bits(T value) {
  uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(T));
  return value == value ? bits : ~uint64_t{0};  // NOLINT(misc-redundant-expression): a NaN test.
}

// Calls a function of one to three operands on each of a batch.
template <typename Result, typename Operand, typename Function>
void evaluate(std::span<const Operands> batch, uint64_t* results) {
  for (const Operands& operands : batch) {
    const auto [a, b, c] =
        std::array{from_bits<Operand>(operands[0]), from_bits<Operand>(operands[1]),
                   from_bits<Operand>(operands[2])};
    const auto result = [&] {
      if constexpr (std::invocable<Function, Operand>)
        return Function{}(a);
      else if constexpr (std::invocable<Function, Operand, Operand>)
        return Function{}(a, b);
      else
        return Function{}(a, b, c);
    }();
    if constexpr (std::integral<decltype(result)>)
      *results++ = comparable_bits(from_bits<Result>(result));
    else
      *results++ = comparable_bits<Result>(result);
  }
}

template <auto function>
struct Call {
  auto operator()(auto... operands) const -> decltype(function(operands...)) {
    return function(operands...);
  }
};

// `ours` takes and returns bits, and `Expected` the host's own types.
template <typename Result, typename Operand, auto ours, typename Expected>
Operation operation(const std::string& name, const std::string& expression, Expected /*oracle*/) {
  constexpr bool is_float = std::floating_point<Operand>;
  using Drawn = std::conditional_t<is_float, Operand, float>;
  return {
      name + "_" + opencl_name<Operand>,
      opencl_name<Operand>,
      opencl_name<Result>,
      expression,
      is_float ? draw_floats<Drawn> : draw_integers,
      evaluate<Result, std::conditional_t<std::integral<Operand>, Operand, Word<FormatOf<Operand>>>,
               Call<ours>>,
      evaluate<Result, Operand, Expected>,
      [](uint64_t result) { return comparable_bits(from_bits<Result>(result)); },
      sizeof(Operand) <= 4 && std::invocable<Expected, Operand>};
}

template <typename Integer, typename Float>
Operation to_integer_operation() {
  const std::string name = opencl_name<Integer>;
  return operation<Integer, Float, to_integer<Integer, FormatOf<Float>>>(
      name + "_from", "convert_" + name + "_sat(a)", [](Float a) {
        using Limits = std::numeric_limits<Integer>;
        if (std::isnan(a)) return Integer{0};
        if (a <= Float(Limits::min())) return Limits::min();
        return a >= Float(Limits::max()) ? Limits::max() : Integer(a);
      });
}

template <typename To, typename From, auto ours>
Operation conversion(const std::string& expression = "a") {
  return operation<To, From, ours>(opencl_name<To> + std::string("_from"), expression,
                                   [](From a) { return To(a); });
}

template <typename Float, typename... Integers>
void add_integer_conversions(std::vector<Operation>& all) {
  (all.push_back(to_integer_operation<Integers, Float>()), ...);
  (all.push_back(conversion<Float, Integers, from_integer<FormatOf<Float>, Integers>>()), ...);
}

template <typename F>
int32_t relations(Word<F> a, Word<F> b) {
  return (nonzero_unless_equal<F>(a, b) == 0) | (negative_if_less<F>(a, b) < 0) << 1 |
         (positive_if_greater<F>(a, b) > 0) << 2 | (positive_unless_at_most<F>(a, b) <= 0) << 3 |
         (negative_unless_at_least<F>(a, b) >= 0) << 4 | (unordered<F>(a, b) != 0) << 5;
}

template <typename T>
void add_float_operations(std::vector<Operation>& all) {
  using F = FormatOf<T>;
  all.insert(
      all.end(),
      {
          operation<T, T, add<F>>("add", "a + b", std::plus<T>()),
          operation<T, T, subtract<F>>("subtract", "a - b", std::minus<T>()),
          operation<T, T, multiply<F>>("multiply", "a * b", std::multiplies<T>()),
          operation<T, T, divide<F>>("divide", "a / b", std::divides<T>()),
          operation<T, T, square_root<F>>("sqrt", "sqrt(a)", [](T a) { return std::sqrt(a); }),
          operation<T, T, fused_multiply_add<F>>("fma", "fma(a, b, c)",
                                                 [](T a, T b, T c) { return std::fma(a, b, c); }),
          operation<int32_t, T, relations<F>>("compare",
                                              "(a == b) | (a < b) << 1 | (a > b) << 2 | (a <= b) "
                                              "<< 3 | (a >= b) << 4 | isunordered(a, b) << 5",
                                              [](T a, T b) {
                                                return (a == b) | (a < b) << 1 | (a > b) << 2 |
                                                       (a <= b) << 3 | (a >= b) << 4 |
                                                       std::isunordered(a, b) << 5;
                                              }),
          conversion<Half, T, convert<Binary16, F>>(),
          conversion<T, Half, convert<F, Binary16>>(),
      });
  add_integer_conversions<T, int32_t, uint32_t, int64_t, uint64_t>(all);
}

// The host would trap on a zero divisor, and on the least number over -1.
template <typename T>
T safe_divisor(T a, T b) {
  return b == 0 || (a == std::numeric_limits<int64_t>::min() + T{0} && b == T(-1)) ? 1 : b;
}

// One number that changes if either the quotient or the remainder does.
template <typename T>
Operation division() {
  return operation<T, T, [](T a, T b) {
    const auto [quotient, remainder] = divide_integers(a, safe_divisor(a, b));
    return quotient ^ remainder;
  }>("divide", "(b = b == 0 || (a == LONG_MIN && b == -1) ? 1 : b, a / b ^ a % b)", [](T a, T b) {
    b = safe_divisor(a, b);
    return a / b ^ a % b;
  });
}

std::vector<Operation> all_operations() {
  using U = uint64_t;
  std::vector<Operation> all = {
      conversion<double, float, convert<Binary64, Binary32>>(),
      conversion<float, double, convert<Binary32, Binary64>>(),
      division<int64_t>(),
      division<U>(),
      operation<U, U, shift_left>("shift_left", "a << b", [](U a, U b) { return a << b % 64; }),
      operation<U, U, shift_right<U>>("shift_right", "a >> b",
                                      [](U a, U b) { return a >> b % 64; }),
      operation<int64_t, int64_t, shift_right<int64_t>>("shift_right", "a >> b",
                                                        [](int64_t a, U b) { return a >> b % 64; }),
  };
  add_float_operations<float>(all);
  add_float_operations<double>(all);
  return all;
}

constexpr size_t batch_size = 256;

std::string check_batches(const Operation& operation, uint64_t count, auto fill) {
  std::array<Operands, batch_size> batch{};
  std::array<uint64_t, batch_size> results{};
  for (uint64_t done = 0; done < count; done += batch_size) {
    fill(batch, done);
    operation.ours(batch, results.data());
    if (auto mismatch = first_mismatch(operation, batch, results); !mismatch.empty())
      return mismatch;
  }
  return "";
}

}  // namespace

const std::vector<Operation>& operations() {
  static const auto all = all_operations();
  return all;
}

std::string first_mismatch(const Operation& operation, std::span<const Operands> batch,
                           std::span<const uint64_t> results) {
  std::vector<uint64_t> expected(batch.size());
  operation.expected(batch, expected.data());
  if (std::ranges::equal(results, expected)) return "";
  const size_t index = std::ranges::mismatch(results, expected).in1 - results.begin();
  const auto [a, b, c] = batch[index];
  std::ostringstream text;
  text << std::hex << operation.name << " of " << a << ", " << b << ", " << c << " is "
       << results[index] << ", not " << expected[index];
  return text.str();
}

std::string check_sample(const Operation& operation, uint64_t count) {
  Random random;
  return check_batches(operation, count,
                       [&](auto& batch, uint64_t) { operation.draw(random, batch); });
}

std::string check_every_input(const Operation& operation) {
  const uint64_t count = operation.operand_type == "half" ? 1 << 16 : uint64_t{1} << 32;
  return check_batches(operation, count, [](auto& batch, uint64_t next) {
    for (Operands& operands : batch) operands[0] = next++;
  });
}

}  // namespace smyle::softfloat
