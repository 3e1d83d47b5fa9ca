// Threads that help the calling thread with one task at a time.
//
// The caller never waits for a helper to wake: it offers the task, works on it itself, and then
// takes back the offers that nobody accepted. So a task must be one that any of its threads can
// finish alone. Helpers start when first needed, spin briefly after a task, and then sleep.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace smyle::cpu {

class Task {
 public:
  virtual void help(uint32_t thread) noexcept = 0;  // The caller is thread 0.

 protected:
  ~Task() = default;
};

// Its threads run until the process ends, so it must never be destroyed.
class Crew {
 public:
  explicit Crew(uint32_t threads);

  // Offers the task to threads 1 to `threads` - 1, if they have not had the offer yet.
  void offer(Task& task, uint32_t threads);
  // Returns when no helper is in the task, and none can enter it.
  void withdraw();

 private:
  enum class State : uint32_t { idle, offered, working };

  struct alignas(128) Mailbox {
    std::atomic<State> state = State::idle;
    Task* task = nullptr;
  };

  [[noreturn]] void serve(uint32_t thread);

  std::unique_ptr<Mailbox[]> mailboxes_;
  uint32_t started_ = 1;
  uint32_t offered_ = 1;
};

}  // namespace smyle::cpu
