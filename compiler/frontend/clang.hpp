// Clang as a library, for any C-like language.
#pragma once

#include <llvm/IR/Module.h>

#include "compiler/frontend/source_files.hpp"

namespace smyle::compiler {

// Runs `clang -cc1` with these arguments as far as IR, on which no pass has run. Its diagnostics go
// to the job's log. Throws LoggedFailure if any is an error.
std::unique_ptr<llvm::Module> run_clang(std::span<const std::string> arguments,
                                        std::span<const MemoryFile> files, bool keep_names);

// With the text of the source: for fault reports, the checker and figures by line.
void add_line_tables(std::vector<std::string>& arguments);

}  // namespace smyle::compiler
