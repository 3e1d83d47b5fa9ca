#pragma once

namespace smyle::bench {

// The most bytes a second that this many threads move with plain loops over arrays larger than the
// caches: the best of a sum, a copy and an update in place.
double memory_bandwidth(unsigned threads);

}  // namespace smyle::bench
