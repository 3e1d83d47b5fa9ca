#include "compiler/linker/bitcode.hpp"

#include <llvm/Bitcode/BitcodeWriter.h>

namespace smyle::compiler {

Bytes write_bitcode(const llvm::Module& module) {
  llvm::SmallVector<char, 0> buffer;
  llvm::BitcodeWriter writer(buffer);
  // With the order of each value's uses kept, a program rebuilt from this gets the same code.
  writer.writeModule(module, /*ShouldPreserveUseListOrder=*/true);
  writer.writeStrtab();
  return copy_of(std::as_bytes(std::span(buffer)));
}

}  // namespace smyle::compiler
