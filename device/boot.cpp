// Where every core starts.
#include "device/group_runner.hpp"
#include "device/master.hpp"

namespace smyle::device {

extern "C" {

[[noreturn]] void exit(int status);

uint32_t __smyle_core_id() { return core_index(); }

int __smyle_printf(const void* record, uint32_t size) {
  return int(control<Control::print>(address_of(record), size));
}

// A core powers up with empty caches and its stack pointer set, and powers down when this returns.
void __smyle_boot() {
  LaunchBlock& launch = launch_block();
  const uint32_t core = core_index();
  if (launch.kind == LaunchBlock::Kind::bare_metal) [[unlikely]] {
    if (core == 0) control<Control::power_on>(1, launch.cores - 1);
    const auto main = reinterpret_cast<int (*)(uint32_t, uint32_t)>(launch.function);
    exit(main(launch.bare_metal.argument_count, launch.bare_metal.arguments));
  }
  if (core == 0) lead_kernel(launch);
  run_share(launch, core, take_ticket);
  release();
}

}  // extern "C"
}  // namespace smyle::device
