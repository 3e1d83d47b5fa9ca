// Where every core starts, and the services that concern a whole program.
#include "device/barrier.hpp"
#include "device/hardware.hpp"
#include "device/kernel_launch.hpp"

namespace smyle::device {
namespace {

Barrier all_cores;

}  // namespace

extern "C" {

[[noreturn]] void __smyle_exit(int status) {
  release();
  control<Control::power_off>(status);
  __builtin_unreachable();
}

uint32_t sr_get_core_id() { return core_index(); }

uint32_t sr_get_core_count() { return launch_block().cores; }

void __smyle_barrier_of_all_cores() { all_cores.arrive(launch_block().cores); }

int __smyle_printf(const void* record, uint32_t size) {
  return int(control<Control::print>(address_of(record), size));
}

// A core powers up with empty caches and its stack pointer set, and powers down when this returns.
void __smyle_boot() {
  LaunchBlock& launch = launch_block();
  const uint32_t core = core_index();
  if (launch.kind == LaunchBlock::Kind::bare_metal) {
    if (core == 0) control<Control::power_on>(1, launch.cores - 1);
    __smyle_exit(reinterpret_cast<int (*)()>(launch.function)());
  }
  if (core == 0) {
    lead_kernel(launch);
  } else {
    follow_kernel(launch, core);
  }
  release();
}

}  // extern "C"
}  // namespace smyle::device
