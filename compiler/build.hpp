// The jobs behind clBuildProgram, clCompileProgram and clLinkProgram, and specialising.
#pragma once

#include "compiler/jobs.hpp"

namespace smyle::compiler {

Module build_program(const BuildRequest& request);
Module compile_program(const CompileRequest& request);
Module link_program(const LinkRequest& request);
Executable specialise_kernel(const SpecialiseRequest& request);

}  // namespace smyle::compiler
