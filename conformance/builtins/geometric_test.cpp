#include <array>
#include <cmath>
#include <limits>
#include <random>

#include "conformance/builtins/by_component.hpp"

namespace smyle::conformance {
namespace {

using testing::ElementsAre;
using testing::IsNan;

template <typename T>
class GeometricFunctions : public OpenCLTest {
 protected:
  using Vector = std::array<T, 4>;
  using Limits = std::numeric_limits<T>;
  const Type type = sizeof(T) == sizeof(float) ? float_type : double_type;

  // `expression` makes a T4 from the T4 `p`.
  std::vector<Vector> apply(const std::string& expression, const std::vector<Vector>& inputs) {
    const auto data = buffer(inputs);
    const auto source =
        "kernel void f(global T4* data) { T4 p = data[get_global_id(0)]; data[get_global_id(0)] "
        "= " +
        expression + "; }";
    run(kernel(substitute(source, "T", type.name)), {inputs.size()}, data);
    return read(data);
  }

  // Their largest components are at each exponent in turn, and the others near or far below.
  static std::vector<Vector> vectors_of_every_size() {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<T> significand(-1, 1);
    std::vector<Vector> vectors;
    for (int exponent = Limits::min_exponent - Limits::digits + 2; exponent < Limits::max_exponent;
         ++exponent) {
      const int far = random() % Limits::max_exponent;
      vectors.push_back({std::ldexp(T{0.75}, exponent), std::ldexp(significand(random), exponent),
                         std::ldexp(significand(random), exponent - far),
                         std::ldexp(significand(random), exponent - 2)});
    }
    return vectors;
  }

  static Value length_of(const Vector& p, int width) {
    Value sum = 0;
    for (int i = 0; i < width; ++i) sum += Value{p[i]} * p[i];
    return std::sqrt(sum);
  }

  Value error_in_ulp(T actual, Value exact) const {
    return std::fabs(actual - exact) / type.spacing_at(exact);
  }
};

using FloatTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(GeometricFunctions, FloatTypes);

TYPED_TEST(GeometricFunctions, LengthNeitherOverflowsNorUnderflowsOnTheWay) {
  const auto inputs = this->vectors_of_every_size();
  const auto lengths =
      this->apply("(T4)(length(p.x), length(p.xy), length(p.xyz), length(p))", inputs);
  for (size_t i = 0; i < inputs.size(); ++i)
    for (int width = 1; width <= 4; ++width)
      ASSERT_LE(this->error_in_ulp(lengths[i][width - 1], this->length_of(inputs[i], width)),
                2.75 + 0.5 * width)
          << testing::PrintToString(inputs[i]) << " at width " << width;
}

TYPED_TEST(GeometricFunctions, NormalizeKeepsSmallComponentsAtEverySize) {
  const auto inputs = this->vectors_of_every_size();
  const auto units = this->apply("(T4)(normalize(p.xyz), 0)", inputs);
  for (size_t i = 0; i < inputs.size(); ++i)
    for (int axis = 0; axis < 3; ++axis)
      ASSERT_LE(this->error_in_ulp(units[i][axis], inputs[i][axis] / this->length_of(inputs[i], 3)),
                2 + 3)
          << testing::PrintToString(inputs[i]) << " on axis " << axis;
}

TYPED_TEST(GeometricFunctions, NormalizeKeepsZeroSpreadsNanAndFollowsInfinity) {
  const auto units =
      this->apply("normalize(p)", {{0, -0.0, 0, 0}, {1, NAN, INFINITY, 0}, {5, -INFINITY, -1, 0}});
  EXPECT_THAT(units[0], ElementsAre(0, 0, 0, 0));
  EXPECT_TRUE(std::signbit(units[0][1]));
  EXPECT_THAT(units[1], testing::Each(IsNan()));
  EXPECT_THAT(units[2], ElementsAre(0, -1, 0, 0));
}

TYPED_TEST(GeometricFunctions, ProductsAndDistancesAreExactOnSmallIntegers) {
  EXPECT_THAT(this->apply("cross(p, (T4)(5, 7, 11, 13))", {{1, 2, 3, 4}})[0],
              ElementsAre(1, 4, -3, 0));
  EXPECT_THAT(
      this->apply(
          "(T4)(dot(p.xy, p.zw), dot(p.xyz, p.yzw), dot(p, p), distance(p.xy, p.ww + (T2)(0, 2)))",
          {{1, 2, 3, 4}})[0],
      ElementsAre(11, 20, 30, 5));
}

using FastGeometricFunctions = GeometricFunctions<float>;

TEST_F(FastGeometricFunctions, AreCloseAndKeepAZeroVector) {
  const auto results =
      apply("(T4)(fast_normalize(p.xy), fast_length(p.xy), fast_distance(p.xy, p.zw))",
            {{3, -4, 8, 8}, {}});
  EXPECT_THAT(results[0], testing::Pointwise(testing::FloatNear(1e-3), {0.6, -0.8, 5.0, 13.0}));
  EXPECT_THAT(results[1], ElementsAre(0, 0, 0, 0));
}

}  // namespace
}  // namespace smyle::conformance
