#pragma once

#include "compiler/translator/host_functions.hpp"

namespace smyle::compiler::translator {

// Gives a guest function's host function its body.
void emit_function(HostFunctions& functions, const GuestFunction& guest);

}  // namespace smyle::compiler::translator
