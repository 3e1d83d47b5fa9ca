#include "device/mutex.hpp"

#include "device/hardware.hpp"

namespace smyle::device {
namespace {

// A waiter sleeps on a bell picked by its turn, so that admitting one core wakes only that one.
uint32_t bells[max_cores];

uint32_t& bell_for(const Turns& turns, uint32_t turn) {
  return bells[(address_of(&turns) * 17 / 4 + turn) % max_cores];
}

bool is_after(uint32_t later, uint32_t earlier) { return int32_t(later - earlier) > 0; }

void await_admission(Turns& turns, uint32_t turn) {
  uint32_t& bell = bell_for(turns, turn);
  // The bell is read first, so a ring that follows the test is not lost.
  for (uint32_t rung = load(bell); !is_after(load(turns.admitted), turn);) {
    rung = wait_while(bell, rung);
  }
}

void ring(Turns& turns, uint32_t turn) { post<SharedOperation::add>(bell_for(turns, turn), 1); }

bool replace(uint32_t& word, uint32_t expected, uint32_t value) {
  return shared<SharedOperation::compare_swap>(word, value, expected) == expected;
}

void take(Mutex& mutex) {
  store(mutex.owner, core_index() + 1);
  acquire();
}

// Admits the oldest waiter, if its turn is before `end`.
bool admit_one(Turns& turns, uint32_t end) {
  for (uint32_t turn; is_after(end, turn = load(turns.admitted));) {
    if (replace(turns.admitted, turn, turn + 1)) {
      ring(turns, turn);
      return true;
    }
  }
  return false;
}

}  // namespace

extern "C" {

void __smyle_cond_init(Turns* condition) {
  store(condition->next, 0);
  store(condition->admitted, 0);
}

void __smyle_mutex_init(Mutex* mutex) {
  __smyle_cond_init(&mutex->turns);
  store(mutex->owner, 0);
}

// The holder of ticket t goes once t unlocks have happened: when turn t - 1 is admitted.
void __smyle_mutex_lock(Mutex* mutex) {
  const uint32_t ticket = fetch_add(mutex->turns.next, 1);
  if (load(mutex->turns.admitted) != ticket) {
    if (load(mutex->owner) == core_index() + 1) {
      control<Control::fault>(uint32_t(Misuse::relock), address_of(mutex));
    }
    const BlockedOn blocked(Blocker::mutex, mutex);
    await_admission(mutex->turns, ticket - 1);
  }
  take(*mutex);
}

// Gives 0 if it took the mutex, as POSIX does.
int __smyle_mutex_trylock(Mutex* mutex) {
  const uint32_t ticket = load(mutex->turns.admitted);
  if (!replace(mutex->turns.next, ticket, ticket + 1)) return 1;
  take(*mutex);
  return 0;
}

void __smyle_mutex_unlock(Mutex* mutex) {
  release();
  if (!replace(mutex->owner, core_index() + 1, 0)) {
    control<Control::fault>(uint32_t(Misuse::unlock_without_holding), address_of(mutex));
  }
  ring(mutex->turns, fetch_add(mutex->turns.admitted, 1));
}

void __smyle_cond_wait(Turns* condition, Mutex* mutex) {
  const uint32_t turn = fetch_add(condition->next, 1);
  __smyle_mutex_unlock(mutex);
  {
    const BlockedOn blocked(Blocker::condition, condition);
    await_admission(*condition, turn);
  }
  __smyle_mutex_lock(mutex);
}

void __smyle_cond_signal(Turns* condition) { admit_one(*condition, load(condition->next)); }

void __smyle_cond_broadcast(Turns* condition) {
  const uint32_t end = load(condition->next);
  while (admit_one(*condition, end)) {
  }
}

}  // extern "C"
}  // namespace smyle::device
