#include "platform-sim/simulator.hpp"

#include <algorithm>
#include <chrono>

#include "host/error.hpp"
#include "host/process.hpp"
#include "host/settings.hpp"
#include "platform-sim/core/relink.hpp"
#include "platform-sim/fault_report.hpp"
#include "support/embedded.hpp"

SMYLE_EMBEDDED(smyle_chip_firmware)

namespace smyle::sim {
namespace {

Program load_program(ByteView file, uint32_t base, uint32_t limit, const Chip& chip,
                     const Program* firmware) {
  Program program{file, read_elf(file, base, limit)};
  if (firmware != nullptr) relink(program.elf, firmware->elf);
  program.code = std::make_shared<Code>(std::move(program.elf.code),
                                        firmware != nullptr ? firmware->code : nullptr,
                                        core_model(chip), Tiering::when_hot);
  program.hash = hash(file);
  return program;
}

}  // namespace

class Simulator::Services : public HostServices {
 public:
  Services(Simulator& simulator, const Job& job, FaultReport& report)
      : simulator_(simulator), job_(job), report_(report) {}

  uint64_t print(const Core& core, uint32_t address, uint32_t size) override {
    const std::span bytes = core.memory_from(address);
    return job_.print && size <= bytes.size() ? job_.print(core, bytes.first(size)) : ~uint64_t{0};
  }

  uint64_t serve(const Core& core, uint32_t service, uint32_t address) override {
    return job_.serve ? job_.serve(core, service, address) : 0;
  }

  void note_wild_load(const Core& core) override {
    if (!simulator_.warned_of_wild_loads_.emplace(job_.name).second) return;
    host::tell_user(report_.wild_load(core));
  }

  void note_progress(uint64_t cycles) override {
    simulator_.recorder_.report_progress(job_.name, cycles);
  }

 private:
  Simulator& simulator_;
  const Job& job_;
  FaultReport& report_;
};

Simulator::Simulator(const Chip& chip, Arena& arena, size_t host_stack_bytes)
    : chip_(chip),
      arena_(arena),
      firmware_(load_program(smyle_chip_firmware(), device::firmware_base, device::program_base,
                             chip, nullptr)),
      machine_(chip, host::settings().threads, host_stack_bytes),
      recorder_(chip) {
  for (const ElfImage::Data& data : firmware_.elf.data) {
    if (data.address < device::firmware_data_base ||
        data.address + data.size > device::team_memory_base) {
      throw host::Error(CL_OUT_OF_RESOURCES, "the firmware's data lies outside its range");
    }
    std::ranges::copy(data.initial, arena_.at(data.address));
  }
}

Program Simulator::load(ByteView file) const {
  return load_program(file, device::program_base, device::program_end, chip_, &firmware_);
}

device::LaunchBlock& Simulator::launch_block() const {
  static_assert(sizeof(device::LaunchBlock) <=
                device::firmware_data_base - device::launch_block_base);
  return *reinterpret_cast<device::LaunchBlock*>(arena_.at(device::launch_block_base));
}

// A run that was stopped may have left a barrier half full.
void Simulator::reset_firmware_data() {
  for (const ElfImage::Data& data : firmware_.elf.data) {
    std::fill_n(arena_.at(data.address), data.size, std::byte{0});
    std::ranges::copy(data.initial, arena_.at(data.address));
  }
}

AddressSpace Simulator::address_space_of(const Job& job) const {
  AddressSpace memory = job.memory;
  memory.add(firmware_.code->region());
  memory.add(job.program->code->region());
  memory.add({device::launch_block_base, device::team_memory_base, Writers::firmware,
              arena_.at(device::launch_block_base)});
  memory.add({stack_bottom, device::private_end, Writers::anybody});
  return memory;
}

JobResult Simulator::run(const Job& job) {
  const auto began = std::chrono::steady_clock::now();
  Program& program = *job.program;
  if (!program.number) program.number = programs_run_++;
  Run run{.software = {{core_model(chip_), firmware_.code.get(), program.code.get()},
                       firmware_.elf.entry,
                       address_space_of(job),
                       job.private_data,
                       job.stack_bottom},
          .first_core = job.first_core,
          .cores = launch_block().cores,
          .program_number = *program.number,
          .master = job.master};
  run.max_cycles = host::settings().max_cycles.value_or(run.max_cycles);
  FaultReport report(job.name, program, run);
  Services services(*this, job, report);
  run.services = &services;

  const uint64_t start_cycle = machine_.cycle();
  RunResult ran = machine_.run(run);
  JobResult result{.exit_status = ran.exit_status,
                   .start_cycle = start_cycle,
                   .activity = std::move(ran.activity)};
  if (ran.ending != RunResult::Ending::finished) {
    const bool is_late = ran.ending == RunResult::Ending::out_of_cycles;
    result.outcome = is_late ? Outcome::out_of_cycles : Outcome::faulted;
    result.fault = report.ending(ran);
    reset_firmware_data();
  }
  const std::chrono::duration<double> host_time = std::chrono::steady_clock::now() - began;
  result.host_seconds = host_time.count();
  return result;
}

void Simulator::record(const Job& job, const JobResult& result, LaunchRecord launch) {
  launch.kernel = job.name;
  launch.image = job.program->hash;
  launch.start_cycle = result.start_cycle;
  launch.host_seconds = result.host_seconds;
  launch.outcome = result.outcome;
  launch.fault = result.fault;
  recorder_.record_launch(launch, result.activity);
}

void Simulator::transfer(uint64_t link_bytes, uint64_t read_bytes, std::span<std::byte> written) {
  const uint32_t address = written.empty() ? 0 : arena_.address_of(written.data());
  recorder_.record_transfer(machine_.transfer(link_bytes, read_bytes, address, written.size()));
}

}  // namespace smyle::sim
