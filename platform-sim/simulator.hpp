#pragma once

#include <functional>
#include <set>

#include "device/launch_block.hpp"
#include "platform-sim/core/code.hpp"
#include "platform-sim/core/elf.hpp"
#include "platform-sim/engine/machine.hpp"
#include "platform-sim/memory/arena.hpp"
#include "platform-sim/stats/recorder.hpp"

namespace smyle::sim {

// An ELF file that the chip can run. The file must outlive it.
struct Program {
  ByteView file;
  ElfImage elf;
  std::shared_ptr<Code> code;
  std::optional<uint32_t> number;  // Given when it first runs.
  Hash hash;
};

// A kernel launch or a bare-metal program, whose launch block is filled in.
struct Job {
  std::string_view name;
  Program* program = nullptr;
  uint32_t first_core = 0;
  AddressSpace memory;  // Besides code, the firmware's data and the stack.
  ByteView private_data;
  uint32_t stack_bottom = sim::stack_bottom;
  Core* master = nullptr;  // As in Run.
  // The host's answers to the `print` and `request` controls.
  std::function<uint64_t(const Core&, ByteView bytes)> print;
  std::function<uint64_t(const Core&, uint32_t service, uint32_t address)> serve;
};

struct JobResult {
  Outcome outcome = Outcome::finished;
  std::string fault;  // In words, unless it finished.
  uint32_t exit_status = 0;
  uint64_t start_cycle = 0;
  double host_seconds = 0;
  Activity activity;
};

// A chip with its memory and firmware, which runs jobs one at a time.
class Simulator {
 public:
  Simulator(const Chip& chip, Arena& arena, size_t host_stack_bytes = Core::stack_for_kernels);

  Program load(ByteView file) const;
  device::LaunchBlock& launch_block() const;
  JobResult run(const Job& job);

  bool is_recording() const { return recorder_.is_recording(); }
  // `launch` holds only what the job and its result do not say.
  void record(const Job& job, const JobResult& result, LaunchRecord launch);

  Machine::Snapshot snapshot() const { return machine_.snapshot(); }
  void restore(const Machine::Snapshot& snapshot) { machine_.restore(snapshot); }

  void transfer(uint64_t link_bytes, uint64_t read_bytes, std::span<std::byte> written);

  uint64_t cycle() const { return machine_.cycle(); }

 private:
  class Services;

  void reset_firmware_data();
  AddressSpace address_space_of(const Job& job) const;

  const Chip& chip_;
  Arena& arena_;
  Program firmware_;
  Machine machine_;
  Recorder recorder_;
  uint32_t programs_run_ = 0;
  std::set<std::string, std::less<>> warned_of_wild_loads_;
};

}  // namespace smyle::sim
