// Gives an id to each object that a kernel can point to, and replaces a variable's address by the
// number that kernel_interface.hpp describes.
#pragma once

#include "compiler/checker/tables.hpp"
#include "compiler/passes/group_memory.hpp"
#include "compiler/passes/work_item.hpp"

namespace smyle::compiler {

// Numbers the constant variables that the work-items reach, and returns them in that order.
llvm::SmallVector<llvm::GlobalVariable*> number_constants(llvm::ArrayRef<llvm::Function*> items,
                                                          CheckTables& tables);

// Numbers the arguments from `first_id` on, then the local variables, then the private ones that
// the kernel may overrun or hand on. The other private ones stay allocas.
CheckedKernel number_objects(const WorkItem& item, const LocalLayout& locals, uint64_t first_id);

}  // namespace smyle::compiler
