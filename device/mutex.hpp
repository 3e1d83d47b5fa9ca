// Fair mutexes and condition variables. <smyle/sr.h> declares them for programs and kernels.
#pragma once

#include "device/control.hpp"

namespace smyle::device {

extern "C" void __smyle_mutex_lock(Mutex* mutex);
extern "C" void __smyle_mutex_unlock(Mutex* mutex);

}  // namespace smyle::device
