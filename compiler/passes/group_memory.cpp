#include "compiler/passes/group_memory.hpp"

#include <llvm/IR/ReplaceConstant.h>

#include "compiler/passes/address_spaces.hpp"
#include "compiler/passes/instructions.hpp"

namespace smyle::compiler {

using namespace llvm;

namespace {

// A launch may run on one of the application's threads, whose stack may be small.
constexpr uint64_t largest_stack_variable = 8 << 10;

void find_local_variables(User& user, SetVector<GlobalVariable*>& found) {
  for_each_global(user, [&](GlobalVariable& variable) {
    if (variable.getAddressSpace() == local_space) found.insert(&variable);
  });
}

Value* address_after(Instruction& base, uint64_t offset, StringRef name) {
  IRBuilder<> builder(base.getNextNode());
  return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), &base, offset, name);
}

}  // namespace

bool needs_group_memory(Instruction& instruction) {
  if (const auto* variable = dyn_cast<AllocaInst>(&instruction)) {
    return size_of(*variable) > largest_stack_variable;
  }
  SetVector<GlobalVariable*> found;
  find_local_variables(instruction, found);
  return !found.empty();
}

LocalLayout lay_out_local_variables(Function& kernel) {
  SetVector<GlobalVariable*> found;
  for (auto& instruction : instructions(kernel)) find_local_variables(instruction, found);
  const auto& data = kernel.getDataLayout();
  LocalLayout layout;
  for (auto* variable : found) {
    // Stating the alignment stops the optimiser from assuming a better one.
    variable->setAlignment(data.getPreferredAlign(variable));
    variable->setSection("local");
    layout.offsets[variable] = alignTo(layout.bytes, *variable->getAlign());
    layout.bytes = layout.offsets[variable] + data.getTypeAllocSize(variable->getValueType());
  }
  return layout;
}

void place_local_variables(const LocalLayout& layout, Instruction& local_memory) {
  auto* function = local_memory.getFunction();
  for (const auto [variable, offset] : layout.offsets) {
    convertUsersOfConstantsToInstructions({variable}, function);
    variable->replaceUsesWithIf(address_after(local_memory, offset, variable->getName()),
                                [&](Use& use) {
                                  const auto* user = dyn_cast<Instruction>(use.getUser());
                                  return user && user->getFunction() == function;
                                });
  }
}

uint64_t place_large_variables(Instruction& scratch) {
  uint64_t bytes = 0;
  for (auto* variable : all<AllocaInst>(*scratch.getFunction())) {
    if (!needs_group_memory(*variable)) continue;
    const uint64_t offset = alignTo(bytes, variable->getAlign());
    bytes = offset + size_of(*variable);
    move_variable(*variable, address_after(scratch, offset, variable->getName()));
  }
  return bytes;
}

uint64_t stack_bytes(Function& function) {
  uint64_t bytes = 0;
  for (const auto* variable : all<AllocaInst>(function)) bytes += size_of(*variable);
  return bytes;
}

}  // namespace smyle::compiler
