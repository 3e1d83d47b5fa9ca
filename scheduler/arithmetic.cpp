#include "scheduler/arithmetic.hpp"

namespace smyle::scheduler {

namespace {

constexpr uint32_t fraction_bits = 14;
static_assert(doubling == 1 << fraction_bits);

// log2(1 + f) is f at both ends, and bulges between them like f (1 - f) times 11 / 32.
uint32_t bulge(uint32_t fraction) {
  return fraction * (doubling - fraction) * 11 >> (fraction_bits + 5);
}

}  // namespace

Log log_of(uint64_t value) {
  uint32_t doublings = fraction_bits;
  for (; value >> 32 != 0; value >>= 8) doublings += 8;
  uint32_t top = max<uint32_t>(value, 1);
  for (; top < doubling; top <<= 4) doublings -= 4;
  for (; top >= 16 * doubling; top >>= 4) doublings += 4;
  for (; top >= 2 * doubling; top >>= 1) ++doublings;
  const uint32_t fraction = top - doubling;
  return Log(doublings * doubling + fraction + bulge(fraction));
}

Share share_of(Log ratio) {
  const uint32_t raised = clamp(ratio + 11 * doubling, 0, 27 * doubling);
  const uint32_t fraction = raised % doubling;
  return (doubling + fraction - bulge(fraction)) << 16 >> (31 - raised / doubling);
}

}  // namespace smyle::scheduler
