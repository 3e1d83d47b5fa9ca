#include "checker/bare_metal/clocks.hpp"

#include <algorithm>

namespace smyle::checker {
namespace {

void join(Past& past, Past more) {
  past = {std::max(past.happened, more.happened), std::max(past.released, more.released)};
}

std::shared_ptr<const Clock> joined(const Clock& clock, const Message& message) {
  auto result = std::make_shared<Clock>(clock);
  for (size_t core = 0; core < clock.size(); ++core) join((*result)[core], (*message.clock)[core]);
  join((*result)[message.core], message.own);
  return result;
}

}  // namespace

CoreClock::CoreClock(uint32_t core, uint32_t cores)
    : core_(core), known_(std::make_shared<Clock>(cores)), acquired_(known_) {}

void CoreClock::release() { own_.released = ++own_.happened; }

void CoreClock::acquire() {
  release();
  acquired_ = known_;
}

Message CoreClock::send() {
  ++own_.happened;
  return {known_, core_, own_};
}

void CoreClock::add_to(Message& message) {
  Message mine = send();
  if (message.clock) mine.clock = joined(*known_, message);
  message = std::move(mine);
}

void CoreClock::receive(const Message& message) {
  if (!message.clock) return;
  // Rereading its own write must be cheap.
  if (message.clock == known_ && message.core == core_) return;
  known_ = joined(*known_, message);
}

}  // namespace smyle::checker
