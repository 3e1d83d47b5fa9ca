// Converts between one short vector for each lane, and one vector for each of their fields.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace smyle::compiler {

// There are at least as many lanes as fields, and both counts are powers of two.
llvm::SmallVector<llvm::Value*, 4> records_to_fields(llvm::IRBuilder<>& builder,
                                                     llvm::ArrayRef<llvm::Value*> records);
llvm::SmallVector<llvm::Value*, 4> fields_to_records(llvm::IRBuilder<>& builder,
                                                     llvm::ArrayRef<llvm::Value*> fields);

}  // namespace smyle::compiler
