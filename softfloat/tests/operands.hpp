// Seeded operands, weighted toward the cases that rounding gets wrong.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace smyle::softfloat {

// The bits of up to three numbers. A narrower one is in the low bits.
using Operands = std::array<uint64_t, 3>;

// A counter through a multiplying hash. The standard engines would take most of a long run's time.
class Random {
 public:
  uint64_t operator()() {
    counter_ += 0x9e37'79b9'7f4a'7c15;
    const __uint128_t product = __uint128_t{counter_} * (counter_ ^ 0xb7e1'5162'8aed'2a6b);
    return uint64_t(product) ^ uint64_t(product >> 64);
  }

 private:
  uint64_t counter_ = 0;
};

// Each call picks one style and fills the batch with it. That keeps branches predictable, and so
// makes a long run several times faster.
template <typename Float>
void draw_floats(Random& random, std::span<Operands> batch);
void draw_integers(Random& random, std::span<Operands> batch);

}  // namespace smyle::softfloat
