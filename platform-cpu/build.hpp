#pragma once

#include <memory>

#include "compiler/program.hpp"
#include "host/shared_object.hpp"
#include "scheduler/work_group.hpp"

namespace smyle::cpu {

// A kernel's code, with what that build of it needs.
struct Entry {
  scheduler::WorkGroupFunction<uint64_t> function;
  const compiler::KernelInfo* info;
  const std::vector<std::string>* strings;
  unsigned lead_axis = 0;
};

// An executable, loaded into the process.
class Build {
 public:
  explicit Build(std::shared_ptr<const compiler::Executable> executable);  // Throws host::Error.

  Entry entry(uint32_t kernel) const;

 private:
  std::shared_ptr<const compiler::Executable> executable_;
  host::SharedObject code_;
};

// Makes printf on this thread use the strings of `entry`.
void print_with(const Entry& entry);

}  // namespace smyle::cpu
