#include "bench/compare.hpp"

#include <gmock/gmock.h>

#include <limits>

namespace smyle::bench {
namespace {

using testing::HasSubstr;
using testing::Optional;

template <typename T>
auto compare(const std::vector<T>& actual, const std::vector<T>& expected,
             Match match = Match::all) {
  const auto outputs = [&](const std::vector<T>& values) {
    return std::vector<Output>{
        {2, element_of<T>(), match, copy_of(std::as_bytes(std::span(values)))}};
  };
  return difference(outputs(actual), outputs(expected));
}

TEST(Compare, IntegersMustBeEqual) {
  EXPECT_FALSE(compare<int>({1, 1 << 30}, {1, 1 << 30}));
  EXPECT_THAT(compare<int>({1, (1 << 30) + 1}, {1, 1 << 30}),
              Optional(HasSubstr("argument 2 differ; [1] is 1073741825, not 1073741824")));
}

TEST(Compare, AllowsRoundingForEachPrecision) {
  EXPECT_FALSE(compare<float>({1.00001F, 1e-6F}, {1, 0}));
  EXPECT_TRUE(compare<float>({1.001F, 0}, {1, 0}));
  EXPECT_FALSE(compare<double>({1 + 1e-13}, {1}));
  EXPECT_TRUE(compare<double>({1 + 1e-8}, {1}));
}

TEST(Compare, ANaNDiffersFromEverything) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_TRUE(compare<float>({1, nan}, {1, 2}));
  EXPECT_TRUE(compare<float>({1, nan}, {1, nan}));
}

TEST(Compare, RefusesAReferenceThatWroteNothing) {
  EXPECT_THAT(compare<int>({0, 0}, {0, 0}), Optional(HasSubstr("all zero")));
}

TEST(Compare, NearlyAllMeansNinetyNineInAHundred) {
  const std::vector<uint8_t> expected(100, 7);
  std::vector<uint8_t> actual = expected;
  actual[3] = 8;
  EXPECT_FALSE(compare(actual, expected, Match::nearly_all));
  actual[4] = 8;
  EXPECT_TRUE(compare(actual, expected, Match::nearly_all));
}

}  // namespace
}  // namespace smyle::bench
