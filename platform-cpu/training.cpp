#include "platform-cpu/training.hpp"

#include <array>

#include "scheduler/across_launches.hpp"

namespace smyle::cpu {
namespace {

using scheduler::History;
using enum scheduler::Reason;

// Threads always help with each other's shares, and there is no model of the host to predict by.
constexpr scheduler::MoveSet moves_for_the_chip =
    just(predicted_cores) | just(equal_blocks) | just(mirrored_blocks) | just(master_share);

}  // namespace

scheduler::Plan Training::plan_for(const void* code, const scheduler::Workload& workload,
                                   const scheduler::Plan& first) {
  const auto key = [](const scheduler::Workload& of) {
    return std::array{of.cores, of.shapes[0].groups, of.shapes[0].rows};
  };
  if (code != code_ || key(workload) != key(setup_.workload)) {
    code_ = code;
    setup_ = {.workload = workload,
              .device = {.is_noisy = true, .cores_per_cluster = workload.cores}};
    history_ = {
        .stage = History::Stage::searching, .running = fit(first, workload), .reason = reference};
  }
  return history_.running;
}

// A process can read no counters but the clock. So half of the threads' time is put down to memory,
// which makes the trainer try tiles and blocks, and half of their idle time to queueing for a
// processor, which makes it try fewer threads.
void Training::note(Nanoseconds elapsed, Nanoseconds busy) {
  const uint64_t idle = scheduler::excess<uint64_t>(elapsed * history_.running.cores, busy);
  history_.last = {.cycles = uint64_t(elapsed),
                   .instructions = setup_.workload.shapes[0].groups,
                   .execution = uint64_t(busy) / 2,
                   .stalls = (busy + idle) / 2,
                   .l2_trips = uint64_t(busy) / 2};
  history_.tried |= moves_for_the_chip;
  const bool is_usual =
      history_.last.cycles >= history_.least_cycles && history_.last.cycles <= history_.most_cycles;
  if (history_.stage != History::Stage::settled || --history_.launches_to_recheck == 0 || !is_usual)
    learn_from_last_launch(setup_, history_);
}

}  // namespace smyle::cpu
