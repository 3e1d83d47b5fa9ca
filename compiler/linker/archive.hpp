// The built-ins as the helper holds them. Even a lazy load of the whole library would declare each
// of its many thousand functions in every job. So the build cuts it into small modules, one for all
// the overloads of a name, and a job reads only those that it needs.
#pragma once

#include <llvm/IR/Module.h>

#include <optional>

#include "support/bytes.hpp"

namespace smyle::compiler {

// Gives the library's private functions and tables names that no user's can clash with.
Bytes make_archive(llvm::Module& library);

// The bitcode that would define `symbol`.
std::optional<ByteView> find_in_archive(ByteView archive, llvm::StringRef symbol);

}  // namespace smyle::compiler
