#include "support/hash.hpp"

#include <fmt/core.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace smyle {

std::string Hash::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Hash hash(ByteView bytes) {
  const XXH128_hash_t result = XXH3_128bits(bytes.data(), bytes.size());
  return {result.high64, result.low64};
}

}  // namespace smyle
