// What each core of a bare-metal program knows of the others' past.
//
// The chip's caches are not coherent, so order is not enough. A core that sees another's flag knows
// that the writes before it have happened. It sees a cached one only if the writer released it
// before setting the flag, and the reader has acquired since seeing that.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace smyle::checker {

// For each core, the time before which its accesses have happened, and have been written back.
struct Past {
  uint32_t happened = 0;
  uint32_t released = 0;
};
using Clock = std::vector<Past>;

// What a write to a word, an unlock or an arrival at a barrier tells those that see it. A core's
// clock is shared with its messages until it changes, so one costs a few words.
struct Message {
  std::shared_ptr<const Clock> clock;
  uint32_t core = 0;
  Past own;
};

class CoreClock {
 public:
  CoreClock(uint32_t core, uint32_t cores);

  uint32_t time() const { return own_.happened; }
  Past known(uint32_t core) const { return (*known_)[core]; }
  Past acquired(uint32_t core) const { return (*acquired_)[core]; }  // As at its last acquire.

  void release();
  void acquire();  // Releases too, as the instruction does.
  Message send();
  void add_to(Message& message);
  void receive(const Message& message);

 private:
  uint32_t core_;
  Past own_;
  std::shared_ptr<const Clock> known_;
  std::shared_ptr<const Clock> acquired_;
};

}  // namespace smyle::checker
