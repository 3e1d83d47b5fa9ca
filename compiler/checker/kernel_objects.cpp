#include "compiler/checker/kernel_objects.hpp"

#include <llvm/IR/ReplaceConstant.h>

#include "compiler/checker/accesses.hpp"
#include "compiler/checker/kernel_interface.hpp"
#include "compiler/failure.hpp"
#include "compiler/passes/address_spaces.hpp"
#include "compiler/passes/instructions.hpp"

namespace smyle::compiler {

using namespace llvm;
using Kind = CheckedObject::Kind;

namespace {

Constant* number_for(const Value& object, uint64_t id) {
  if (id >= max_objects) throw Failure("the checker takes at most {} variables", max_objects);
  return ConstantExpr::getIntToPtr(
      ConstantInt::get(Type::getInt64Ty(object.getContext()), pointer_to(id)), object.getType());
}

// The built-ins that were not inlined go on using the variable's real address.
void renumber(GlobalVariable& variable, uint64_t id, ArrayRef<Function*> items) {
  convertUsersOfConstantsToInstructions({&variable});
  variable.replaceUsesWithIf(number_for(variable, id), [&](Use& use) {
    const auto* user = dyn_cast<Instruction>(use.getUser());
    return !user || is_contained(items, user->getFunction());
  });
}

void find_constants(User& user, SetVector<GlobalVariable*>& found) {
  for_each_global(user, [&](GlobalVariable& variable) {
    if (variable.getAddressSpace() != local_space && found.insert(&variable)) {
      find_constants(variable, found);
    }
  });
}

bool is_used_safely(Value& pointer, const AllocaInst& variable) {
  return all_of(pointer.uses(), [&](Use& use) {
    auto& user = *cast<Instruction>(use.getUser());
    if (isa<GetElementPtrInst>(user)) return is_used_safely(user, variable);
    if (declared_callee(user) == "__smyle_printf") return true;
    return any_of(accesses_of(user), [&](const Access& access) {
      return access.pointer == &use && is_surely_within(access, variable, variable_bytes(variable));
    });
  });
}

// The copy of a struct argument has that argument's name, and a number.
std::string private_name(const AllocaInst& variable, const KernelInfo& kernel) {
  std::string name = variable_name(variable);
  for (const auto& argument : kernel.arguments) {
    if (variable.getAllocatedType()->isStructTy() && name == argument.name + "1")
      return argument.name;
  }
  return name;
}

CheckedObject describe(const ArgumentInfo& argument) {
  const Kind kind = argument.space == AddressSpace::local ? Kind::local : Kind::buffer;
  return {argument.space == AddressSpace::by_value ? Kind::none : kind, argument.name};
}

}  // namespace

SmallVector<GlobalVariable*> number_constants(ArrayRef<Function*> items, CheckTables& tables) {
  SetVector<GlobalVariable*> found;
  for (auto* item : items) {
    for (auto& instruction : instructions(*item)) find_constants(instruction, found);
  }
  for (const auto [index, variable] : enumerate(found)) {
    renumber(*variable, tables.objects.size(), items);
    tables.objects.push_back(
        {Kind::constant, variable_name(*variable), variable_bytes(*variable), index});
  }
  return to_vector(found);
}

CheckedKernel number_objects(const WorkItem& item, const LocalLayout& locals, uint64_t first_id) {
  CheckedKernel kernel;
  for (const auto& argument : item.info.arguments) kernel.objects.push_back(describe(argument));
  for (const auto [variable, offset] : locals.offsets) {
    renumber(*variable, first_id + kernel.objects.size(), item.function);
    kernel.objects.push_back(
        {Kind::local, variable_name(*variable), variable_bytes(*variable), offset});
  }
  for (auto* variable : all<AllocaInst>(*item.function)) {
    const uint64_t bytes = variable_bytes(*variable);
    if (is_used_safely(*variable, *variable)) {
      // A branch on an undefined value would let the optimiser remove the checks around it.
      IRBuilder<> builder(variable->getNextNode());
      if (!variable->getAllocatedType()->isTargetExtTy()) {
        builder.CreateMemSet(variable, builder.getInt8(0), bytes, variable->getAlign());
      }
      continue;
    }
    const uint64_t offset = alignTo(kernel.private_bytes, variable->getAlign());
    kernel.private_bytes = offset + bytes;
    kernel.objects.push_back({Kind::own, private_name(*variable, item.info), bytes, offset});
    replace(*variable, number_for(*variable, first_id + kernel.objects.size() - 1));
  }
  return kernel;
}

}  // namespace smyle::compiler
