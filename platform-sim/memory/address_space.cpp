#include "platform-sim/memory/address_space.hpp"

#include <algorithm>

namespace smyle::sim {

void AddressSpace::add(const Region& region) {
  if (region.begin == region.end) return;
  const auto place = std::ranges::lower_bound(regions_, region.begin, {}, &Region::begin);
  if (place == regions_.end() || place->begin != region.begin) regions_.insert(place, region);
}

}  // namespace smyle::sim
