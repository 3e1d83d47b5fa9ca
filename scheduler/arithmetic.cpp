#include "scheduler/arithmetic.hpp"

namespace smyle::scheduler {

Log log_of(uint64_t value) {
  constexpr uint32_t fraction_bits = 14;
  uint32_t whole = fraction_bits;
  for (; value >> 32 != 0; value >>= 8) whole += 8;
  uint32_t top = max<uint32_t>(value, 1);
  for (; top >= 16 * doubling; top >>= 4) whole += 4;
  for (; top >= 2 * doubling; top >>= 1) ++whole;
  for (; top < doubling; top <<= 1) --whole;
  // log2(1 + f) is f at both ends, and bulges between them like f (1 - f) times 11 / 32.
  const uint32_t fraction = top - doubling;
  const uint32_t bulge = fraction * (doubling - fraction) * 11 >> (fraction_bits + 5);
  return Log(whole * doubling + fraction + bulge);
}

uint32_t share_of(uint64_t part, uint64_t whole) {
  if (part >= whole) return part == 0 ? 0 : whole_share;
  for (; whole >> 22 != 0; whole >>= 4) part >>= 4;
  return uint32_t(part) * whole_share / uint32_t(whole);
}

}  // namespace smyle::scheduler
