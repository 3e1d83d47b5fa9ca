#include "builtins/math/accuracy/inputs.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

namespace smyle::builtins {
namespace {

using std::numbers::pi;

template <typename T>
std::vector<double> edge_values(bool many) {
  using Limits = std::numeric_limits<T>;
  const double integers_only = 1 / Limits::epsilon();
  std::vector<double> centres = {Limits::denorm_min(), Limits::min(), 0.5, 1, 2, 3,
                                 integers_only,        Limits::max()};
  if (many) {
    const double underflow = Limits::digits - Limits::min_exponent + 1;
    for (const double exponent : {1.0 * Limits::max_exponent, Limits::max_exponent + 1.0,
                                  1.0 - Limits::min_exponent, underflow}) {
      for (const double unit : {1.0, std::log(2), std::log10(2)})
        centres.push_back(exponent * unit);
    }
    // The last two are the float and the double that are nearest to a multiple of pi/2.
    centres.insert(centres.end(), {0.25,
                                   1.5,
                                   2.5,
                                   4,
                                   6,
                                   7.5,
                                   8,
                                   35,
                                   171.5,
                                   pi / 4,
                                   pi / 2,
                                   pi,
                                   std::sqrt(0.5),
                                   std::sqrt(2),
                                   0x1p16,
                                   0x1p17,
                                   0x1p40,
                                   integers_only / 2,
                                   integers_only * 2,
                                   std::ldexp(16367173, 72),
                                   std::ldexp(6381956970095103, 797)});
  }
  std::vector<double> values = {NAN};
  for (const double centre : centres) {
    const T value = static_cast<T>(centre);
    for (const T near : {std::nextafter(value, T{0}), value, std::nextafter(value, T{INFINITY})}) {
      values.insert(values.end(), {near, -near});
    }
  }
  return values;
}

template <typename T>
class Sampler {
 public:
  explicit Sampler(uint64_t seed) : random_(seed) {}

  Input next(const Function& function) {
    const T x = value();
    if (function.operands == Operands::X) return {x};
    if (function.operands == Operands::XN) return {x, integer(x)};
    const bool is_power = function.reference.starts_with("pow");
    const T y = is_power && between(0, 3) > 0 ? exponent_for(x) : partner_of(x);
    return {x, y, between(0, 1) ? value() : near(-x * y)};
  }

 private:
  using Limits = std::numeric_limits<T>;

  int between(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }
  double uniform(double size) { return std::uniform_real_distribution(-size, size)(random_); }

  T near(double centre) {
    return static_cast<T>(centre * (1 + std::ldexp(uniform(1), -between(2, Limits::digits + 2))));
  }

  T value() {
    using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
    switch (between(0, 7)) {
      case 0:
        // Adding zero quiets a signalling NaN, which OpenCL need not tell apart.
        return std::bit_cast<T>(static_cast<Bits>(random_())) + 0;
      case 1:
        return static_cast<T>(std::ldexp(uniform(1), between(-60, 60)));
      case 2:
        return near(between(-20, 20) / 2.0);
      case 3:
        return near(std::round(std::ldexp(uniform(1), between(1, 20))) * pi / 2);
      case 4:
        return static_cast<T>(uniform(2));
      case 5:
        return near(between(0, 1) ? 1 : std::sqrt(between(0, 1) ? 0.5 : 2));
      default:
        return static_cast<T>(std::ldexp(uniform(1), between(-3, 10)));
    }
  }

  T partner_of(T x) {
    return between(0, 1) ? value() : near(x / static_cast<double>(between(1, 9)));
  }

  // Spreads x^y over the whole range of T, and a little beyond.
  T exponent_for(T x) {
    const double y = uniform(1.2 * Limits::max_exponent) / std::log2(std::fabs(x));
    return static_cast<T>(x < 0 ? std::round(y) : y);
  }

  double integer(T x) {
    const double fitting = std::round(exponent_for(x));
    if (between(0, 1) && std::fabs(fitting) < INT_MAX) return fitting;
    return between(INT_MIN, INT_MAX) >> between(0, 31);
  }

  std::mt19937_64 random_;
};

template <typename T>
std::vector<Input> sample(const Function& function, size_t count, uint64_t seed) {
  Sampler<T> sampler(seed);
  std::vector<Input> inputs(count);
  std::ranges::generate(inputs, [&] { return sampler.next(function); });
  return inputs;
}

}  // namespace

std::vector<Input> edge_inputs(const Function& function) {
  const auto values =
      function.precision == Precision::Float ? edge_values<float> : edge_values<double>;
  const std::vector<double> xs = values(function.operands == Operands::X);
  std::vector<double> ys = function.operands == Operands::X ? std::vector{0.0} : xs;
  if (function.operands == Operands::XN) {
    ys = {0,       1,      -1, 2, -2, 3, -3, 4, 127, -149, 277, 1023, -1074, 2097, (1 << 24) + 1,
          INT_MAX, INT_MIN};
  }
  std::vector<Input> inputs;
  for (const double x : xs) {
    for (const double y : ys) inputs.push_back({x, y, xs[inputs.size() * 5 / 3 % xs.size()]});
  }
  return inputs;
}

std::vector<Input> random_inputs(const Function& function, size_t count, uint64_t seed) {
  return function.precision == Precision::Float ? sample<float>(function, count, seed)
                                                : sample<double>(function, count, seed);
}

}  // namespace smyle::builtins
