#include "softfloat/tests/operands.hpp"

#include <bit>
#include <initializer_list>
#include <limits>
#include <type_traits>

namespace smyle::softfloat {
namespace {

template <typename T>
T pick(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random() % choices.size()];
}

// Runs of equal bits are what make ties and long carries.
class Pattern {
 public:
  explicit Pattern(Random& random) : style_(random() % 10) {}

  uint64_t operator()(uint64_t noise) const {
    const uint64_t low_run = ~uint64_t{0} >> (noise >> 58);
    const uint64_t run = low_run ^ (~uint64_t{0} >> (noise >> 52 & 63));
    const uint64_t bits = noise * 0x9e37'79b9'7f4a'7c15;
    switch (style_) {
      case 0:
        return bits & ~low_run;
      case 1:
        return bits | low_run;
      case 2:
        return bits & low_run;
      case 3:
        return bits & ~run;
      case 4:
        return run;
      case 5:
        return ~run;
      case 6:
        return (noise >> 40 & 1) - 1;
      default:
        return bits;
    }
  }

 private:
  unsigned style_;
};

template <typename Float>
struct Layout {
  using Bits = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;
  static constexpr int fraction_bits = std::numeric_limits<Float>::digits - 1;
  static constexpr int bias = std::numeric_limits<Float>::max_exponent - 1;
  static constexpr int exponents = 2 * (bias + 1);
  static constexpr Bits sign = Bits{1} << (8 * sizeof(Float) - 1);
};

// Near the ends of this format, of the narrower ones, of the integers and of the fast paths.
template <typename Float>
int edge_exponent(Random& random) {
  using L = Layout<Float>;
  const int from_one = pick(
      random, {0, 0, 16, 31, 63, -14, -25, 127, -126, -150, L::exponents / 8, -L::exponents / 8});
  const int from_end = pick(random, {0, 0, -1, L::fraction_bits, -L::fraction_bits, 30, 62, -35,
                                     -67, 2 * L::fraction_bits});
  return pick(random, {L::bias + from_one, from_end, int(random() % L::exponents)});
}

template <typename Float>
void fill_column(Random& random, std::span<Operands> batch, int column, int exponent) {
  using L = Layout<Float>;
  const Pattern pattern(random);
  const int spread = pick(random, {1, 4, 4, 8, 16, 64, 128, L::exponents});
  for (Operands& operands : batch) {
    const uint64_t noise = random();
    const uint64_t field = (exponent + (noise & (spread - 1)) - spread / 2) % L::exponents;
    operands[column] = (noise << 20 & L::sign) | field << L::fraction_bits |
                       pattern(noise) >> (64 - L::fraction_bits);
  }
}

}  // namespace

template <typename Float>
void draw_floats(Random& random, std::span<Operands> batch) {
  using L = Layout<Float>;
  using Bits = L::Bits;
  // The second exponent may match the first, or put the product or the quotient at an edge.
  const int first = pick(random, {L::bias, edge_exponent<Float>(random)});
  const int edge = edge_exponent<Float>(random);
  const int second = pick(random, {first, edge, edge + L::bias - first, first + L::bias - edge});
  const int product = first + second - L::bias;
  fill_column<Float>(random, batch, 0, first);
  fill_column<Float>(random, batch, 1, second);
  fill_column<Float>(random, batch, 2, pick(random, {product, product, product + 8, edge}));

  // Some batches nearly cancel, in a + b or in a * b + c.
  const unsigned style = random() % 8;
  if (style > 1) return;
  const uint64_t nearness = pick<uint64_t>(random, {0, 3, 0xff, 0xf'ffff});
  for (auto& [a, b, c] : batch) {
    const Float rounded = std::bit_cast<Float>(Bits(a)) * std::bit_cast<Float>(Bits(b));
    if (style == 0) b = a ^ (b & (L::sign | nearness));
    if (style == 1) c = std::bit_cast<Bits>(-rounded) ^ (c & nearness);
  }
}

template void draw_floats<float>(Random&, std::span<Operands>);
template void draw_floats<double>(Random&, std::span<Operands>);

void draw_integers(Random& random, std::span<Operands> batch) {
  for (const int column : {0, 1}) {
    const Pattern pattern(random);
    const int shift = pick(random, {0, 31, 32, int(random() % 64), int(random() % 64)});
    const uint64_t flip = pick<int64_t>(random, {0, 0, -1});
    for (Operands& operands : batch) operands[column] = (pattern(random()) >> shift) ^ flip;
  }
  // Long division's corrections are needed next to exact multiples.
  if (random() % 4 != 0) return;
  for (auto& [a, b, unused] : batch) a = (b == 0 ? a : a - a % b) - (a & 1);
}

}  // namespace smyle::softfloat
