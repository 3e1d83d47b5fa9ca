#include <gtest/gtest.h>

#include <cmath>

#include "softfloat/fast/seeds.hpp"
#include "softfloat/integer.hpp"
#include "softfloat/tests/operations.hpp"

namespace smyle::softfloat {
namespace {

TEST(SoftFloat, MatchesTheHostOnSeededOperands) {
  for (const Operation& operation : operations()) EXPECT_EQ(check_sample(operation, 1'000'000), "");
}

TEST(SoftFloat, WidensEveryHalf) {
  for (const Operation& operation : operations()) {
    if (operation.operand_type == "half") EXPECT_EQ(check_every_input(operation), "");
  }
}

// Division and square root count on these bounds for the width of their doubtful zone.
TEST(SoftFloat, SeedsLieJustBelowTheirCurves) {
  const auto shortfall = [](const Seeds& seeds, uint32_t x, double curve) {
    return 1 - seeds(x).value() * 0x1p-32 / curve;
  };
  for (uint64_t block = 0; block < 1ULL << 32; block += 1 << 15) {
    for (const uint32_t x : {block, block + (1 << 15) - 1}) {
      const double fraction = x * 0x1p-32;
      const double radicand = fraction < 0.5 ? 2 + 4 * fraction : 2 * fraction;
      const double of_reciprocal = shortfall(reciprocal_seed, x, 1 / (1 + fraction));
      const double of_root = shortfall(reciprocal_root_seed, x, 1 / std::sqrt(radicand));
      ASSERT_TRUE(of_reciprocal > 0x1p-28 && of_reciprocal < 1.15 * 0x1p-16) << x;
      ASSERT_TRUE(of_root > 0x1p-28 && of_root < 1.6 * 0x1p-16) << x;
    }
  }
}

TEST(SoftFloat, DividesWhereTheHostWouldTrap) {
  const auto by_zero = divide_integers(uint64_t{7}, uint64_t{0});
  EXPECT_EQ(by_zero.quotient, UINT64_MAX);
  EXPECT_EQ(by_zero.remainder, 7);
  const auto overflow = divide_integers(INT64_MIN, int64_t{-1});
  EXPECT_EQ(overflow.quotient, INT64_MIN);
  EXPECT_EQ(overflow.remainder, 0);
}

}  // namespace
}  // namespace smyle::softfloat
