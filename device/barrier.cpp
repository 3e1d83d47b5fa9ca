#include "device/barrier.hpp"

#include "device/hardware.hpp"

namespace smyle::device {
namespace {

constexpr uint32_t one_finished = 1 << 15;
constexpr uint32_t count_mask = one_finished - 1;
constexpr uint32_t parity_bit = 1U << 31;
constexpr uint32_t all_finished_bit = 1;
static_assert(max_cores <= count_mask);

}  // namespace

// An arrival learns the round's parity from its one add, so it needs two trips to the L2 slice in
// all, and none of them polls.
bool Barrier::arrive(uint32_t members, bool finished) {
  acquire();  // Nothing is cached between here and the end, so this serves both sides.
  const uint32_t mine = 1 + (finished ? one_finished : 0);
  const uint32_t round = fetch_add(round_, mine) + mine;
  const uint32_t next_parity = ~round & parity_bit;
  if ((round & count_mask) == members) {
    const bool all_finished = (round / one_finished & count_mask) == members;
    store(round_, next_parity);
    store(released_, next_parity | (all_finished ? all_finished_bit : 0));
    return all_finished;
  }
  const BlockedOn blocked(Blocker::barrier, this);
  uint32_t released = round & parity_bit;
  do {
    released = wait_while(released_, released);
  } while ((released & parity_bit) != next_parity);
  return released & all_finished_bit;
}

}  // namespace smyle::device
