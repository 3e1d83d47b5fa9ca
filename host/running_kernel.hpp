// Lets `smyle run` name the kernel that crashed a program on the CPU device, with no signal handler
// in that program: the two share a line of memory, which holds the name while a kernel runs.
#pragma once

#include <string>
#include <string_view>

#include "support/descriptor.hpp"

namespace smyle::host {

// The device's side. It does nothing unless a watcher started the process.
class RunningKernel {
 public:
  explicit RunningKernel(std::string_view name);
  RunningKernel(const RunningKernel&) = delete;
  RunningKernel& operator=(const RunningKernel&) = delete;
  ~RunningKernel();
};

// Watches the processes that this one starts from now on.
class KernelWatcher {
 public:
  KernelWatcher();

  std::string running_kernel() const;  // Empty if there is none.

 private:
  Descriptor file_;
};

}  // namespace smyle::host
