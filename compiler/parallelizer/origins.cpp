#include "compiler/parallelizer/origins.hpp"

#include <llvm/Analysis/ValueTracking.h>

namespace smyle::compiler::parallelizer {

using namespace llvm;

namespace {

// A pointer variable that starts null, and is only ever loaded and stored whole, by name.
bool is_global_pointer(const GlobalVariable& variable) {
  if (!variable.hasLocalLinkage() || !variable.getValueType()->isPointerTy() ||
      !variable.getInitializer()->isNullValue()) {
    return false;
  }
  return all_of(variable.uses(), [&](const Use& use) {
    const User* user = use.getUser();
    return isa<LoadInst, StoreInst>(user) && use.getOperandNo() == user->getNumOperands() - 1 &&
           getLoadStoreType(user) == variable.getValueType();
  });
}

bool passes_pointer_on(const Value* value) {
  return value->getType()->isPointerTy() &&
         isa<GEPOperator, PHINode, SelectInst, FreezeInst, AddrSpaceCastOperator>(value);
}

bool has_unseen_callers(const Function& function) {
  return !function.hasLocalLinkage() || function.hasAddressTaken();
}

}  // namespace

bool is_allocation(const Function& function) {
  return function.isDeclaration() && is_contained({"malloc", "calloc"}, function.getName());
}

Origins::Origins(Module& module, function_ref<bool(const CallBase&)> keeps_pointers)
    : keeps_pointers_(keeps_pointers) {
  for (const GlobalVariable& variable : module.globals()) {
    variable.removeDeadConstantUsers();
    if (is_global_pointer(variable)) global_pointers_.insert(&variable);
    reach(&variable, variable.isDeclaration() ? nullptr : &variable);
  }
  for (Function& function : module) seed(function);
  while (!pending_.empty()) {
    const auto [pointer, object] = pending_.back();
    pending_.pop_back();
    for (const Use& use : pointer->uses()) {
      if (!follow(use, object)) escaped_.insert(object);
    }
  }
}

void Origins::seed(Function& function) {
  const bool is_open = has_unseen_callers(function);
  for (const Argument& argument : function.args()) {
    if (argument.hasByValAttr()) {
      reach(&argument, &argument);
    } else if (is_open && argument.getType()->isPointerTy()) {
      reach(&argument, nullptr);
    }
  }
  for (const Instruction& instruction : instructions(function)) {
    for (const Value* operand : instruction.operand_values()) {
      if (isa<ConstantExpr, GlobalAlias>(operand) && operand->getType()->isPointerTy() &&
          !isa<GlobalVariable>(operand->stripInBoundsOffsets())) {
        reach(operand, nullptr);
      }
    }
    if (!instruction.getType()->isPointerTy() || passes_pointer_on(&instruction)) continue;
    const auto* call = dyn_cast<CallInst>(&instruction);
    const Function* callee = call ? call->getCalledFunction() : nullptr;
    if (isa<AllocaInst>(instruction) || (callee && is_allocation(*callee))) {
      reach(&instruction, &instruction);
    } else if (callee ? callee->isDeclaration()
                      : !global_pointers_.contains(getLoadStorePointerOperand(&instruction))) {
      reach(&instruction, nullptr);
    }
  }
}

void Origins::reach(const Value* pointer, const Value* object) {
  if (objects_[pointer].insert(object).second) pending_.emplace_back(pointer, object);
}

// False if the address escapes there.
bool Origins::follow(const Use& use, const Value* object) {
  const User* user = use.getUser();
  if (passes_pointer_on(user)) {
    reach(user, object);
    return true;
  }
  if (const auto* store = dyn_cast<StoreInst>(user); store && use.getOperandNo() == 0) {
    if (!global_pointers_.contains(store->getPointerOperand())) return false;
    for (const User* reader : store->getPointerOperand()->users()) {
      if (isa<LoadInst>(reader)) reach(reader, object);
    }
    return true;
  }
  if (const auto* exit = dyn_cast<ReturnInst>(user)) {
    for (const User* caller : exit->getFunction()->users()) {
      const auto* call = dyn_cast<CallBase>(caller);
      if (call && call->getCalledFunction() == exit->getFunction()) reach(call, object);
    }
    return !has_unseen_callers(*exit->getFunction());
  }
  if (const auto* call = dyn_cast<CallBase>(user)) return follow_into(*call, use, object);
  return isa<LoadInst, StoreInst, ICmpInst>(user);
}

bool Origins::follow_into(const CallBase& call, const Use& use, const Value* object) {
  const Function* callee = call.getCalledFunction();
  if (callee == nullptr || !call.isArgOperand(&use)) return false;
  if (callee->isDeclaration()) return !keeps_pointers_(call);
  const unsigned index = call.getArgOperandNo(&use);
  if (index >= callee->arg_size()) return false;
  if (!callee->getArg(index)->hasByValAttr()) reach(callee->getArg(index), object);
  return true;
}

bool Origins::may_have_escaped(const Objects& objects) const {
  return any_of(objects, [&](const Value* object) { return escaped_.contains(object); });
}

bool Origins::may_overlap(const Value* first, const Value* second) const {
  const auto left = objects_.find(first);
  const auto right = objects_.find(second);
  if (left == objects_.end() || right == objects_.end()) return true;
  return any_of(left->second, [&](const Value* each) { return right->second.contains(each); }) ||
         (left->second.contains(nullptr) && may_have_escaped(right->second)) ||
         (right->second.contains(nullptr) && may_have_escaped(left->second));
}

}  // namespace smyle::compiler::parallelizer
