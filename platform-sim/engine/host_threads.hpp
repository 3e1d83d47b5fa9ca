#pragma once

#include <atomic>
#include <deque>
#include <functional>

#include "platform-sim/core/core.hpp"

namespace smyle::sim {

// Runs cores for the engine. The thread that launches is the leader: it alone runs the engine and
// calls these, and it runs cores when the engine waits for one. The other threads only run cores.
class HostThreads {
 public:
  explicit HostThreads(uint32_t threads) : unstarted_workers_(threads - 1) {}
  HostThreads(const HostThreads&) = delete;
  HostThreads& operator=(const HostThreads&) = delete;
  ~HostThreads();

  // For a core that was just answered, and may soon ask again. Moving it to another thread would
  // cost more than running it, so the leader tries a few cycles first.
  void submit_brief(Core& core) { brief_.push_back(&core); }
  void submit(Core& core);

  // Gives a core that has run, if one is at hand.
  Core* poll();
  // Gives a core that has run, running one itself if it can. One must have been submitted.
  Core& take();

  // Forgets those of the submitted cores that match, once none is running.
  void drop(const std::function<bool(const Core&)>& matches);

 private:
  class Queue {
   public:
    void push(Core& core);
    Core* pop();
    size_t size() const { return size_.load(); }

   private:
    alignas(64) std::atomic<size_t> size_{0};
    std::atomic_flag is_locked_;
    std::deque<Core*> cores_;
  };

  void work();

  Queue ready_;
  Queue finished_;
  alignas(64) std::atomic<uint32_t> sleepers_{0};
  std::atomic<uint32_t> alarm_{0};
  std::atomic<uint32_t> workers_{0};
  std::atomic<bool> is_closing_{false};

  alignas(64) std::deque<Core*> brief_;
  size_t outstanding_ = 0;  // In either queue, or with a worker.
  uint32_t unstarted_workers_;
};

}  // namespace smyle::sim
