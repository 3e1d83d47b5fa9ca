#pragma once

#include <cstdint>
#include <exception>

namespace smyle::host {

struct Launch;

// The side of a simulated device that runs several launches at once. A device and its parts share
// the launches under way. While there are any, none of them is asked to run or charge anything.
class Overlap {
 public:
  struct Ending {
    const Launch* launch = nullptr;
    uint64_t started = 0;  // On the profiling clock, which now shows when it ended.
    std::exception_ptr failure;
  };

  // The launch may start from now on. It touches nothing that another under way changes.
  virtual void offer(const Launch& launch) = 0;
  // Simulates until one more of those offered has ended.
  virtual Ending await() = 0;

 protected:
  ~Overlap() = default;
};

}  // namespace smyle::host
