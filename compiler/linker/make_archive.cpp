// A step of the build: make_archive LIBRARY.bc ARCHIVE
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/MemoryBuffer.h>

#include "compiler/linker/archive.hpp"

int main(int count, char** arguments) {
  const llvm::ExitOnError checked("make_archive: ");
  if (count != 3) checked(llvm::createStringError("give a bitcode file and an output file"));
  llvm::LLVMContext context;
  const auto file = checked(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(arguments[1])));
  const auto library = checked(llvm::parseBitcodeFile(*file, context));
  checked(llvm::writeToOutput(arguments[2], [&](llvm::raw_ostream& out) {
    out << smyle::text_of(smyle::compiler::make_archive(*library));
    return llvm::Error::success();
  }));
}
