// What an instrumented kernel calls. compiler/checker/kernel_interface.hpp lists it.
#pragma once

#include <span>
#include <string>

#include "host/shared_object.hpp"

namespace smyle::checker {

void provide_services(const host::SharedObject& code);

// Makes printf on this thread use these strings.
void print_with(std::span<const std::string> strings);

}  // namespace smyle::checker
