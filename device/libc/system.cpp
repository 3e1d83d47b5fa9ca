// What a bare-metal program asks of the chip and the host: text, time and its end.
#include <stdarg.h>
#include <stddef.h>

#include "device/barrier.hpp"
#include "device/hardware.hpp"

namespace smyle::device {
namespace {

Barrier all_cores;

int format_on_host(FormatRequest request) {
  acquire();  // The host reads and writes memory, not this core's cache.
  return int(control<Control::request>(uint32_t(Service::format), address_of(&request)));
}

}  // namespace

extern "C" {

int vfprintf(void* stream, const char* format, va_list arguments) {
  return format_on_host({address_of(format), address_of(arguments), address_of(stream), 0, 0});
}

int vsnprintf(char* buffer, size_t size, const char* format, va_list arguments) {
  const size_t length =
      format_on_host({address_of(format), address_of(arguments), 0, address_of(buffer), size});
  if (size != 0) buffer[length < size ? length : size - 1] = 0;
  return int(length);
}

// Under o32 a va_list is a plain pointer, which needs no va_end.
#define FORWARDING(call)       \
  va_list arguments;           \
  va_start(arguments, format); \
  return call

int printf(const char* format, ...) {
  FORWARDING(vfprintf(reinterpret_cast<void*>(1), format, arguments));
}
int fprintf(void* stream, const char* format, ...) {
  FORWARDING(vfprintf(stream, format, arguments));
}
int sprintf(char* buffer, const char* format, ...) {
  FORWARDING(vsnprintf(buffer, SIZE_MAX, format, arguments));
}
int snprintf(char* buffer, size_t size, const char* format, ...) {
  FORWARDING(vsnprintf(buffer, size, format, arguments));
}

[[noreturn]] void exit(int status) {
  release();
  control<Control::power_off>(status);
  __builtin_unreachable();
}

// Programs sleep to let another core's writes arrive, so a sleep lets them.
int usleep(unsigned microseconds) {
  acquire();
  control<Control::sleep>(microseconds / 1'000'000, microseconds % 1'000'000 * 1000);
  return 0;
}

unsigned sleep(unsigned seconds) {
  acquire();
  control<Control::sleep>(seconds);
  return 0;
}

// A Weyl sequence through a multiplying mixer, so that neighbouring seeds differ at once.
int rand_r(unsigned* seed) {
  constexpr uint32_t golden_ratio = 0x9e37'79b9;
  const uint32_t state = *seed += golden_ratio;
  return int((state ^ state >> 15) * (state | 1) * golden_ratio >> 17);
}

int barrier() {
  all_cores.arrive(launch_block().cores);
  return 0;
}

uint32_t __smyle_core_count() { return launch_block().cores; }

uint64_t __smyle_cycles() {
  return launch_block().bare_metal.earlier_cycles +
         control<Control::counter>(offsetof(scheduler::Measurement, cycles));
}

}  // extern "C"
}  // namespace smyle::device
