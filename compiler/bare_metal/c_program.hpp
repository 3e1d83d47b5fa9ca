#pragma once

#include "compiler/bare_metal/request.hpp"

namespace smyle::compiler {

CProgram build_c_program(const CProgramRequest& request);

}  // namespace smyle::compiler
