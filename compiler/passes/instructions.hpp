// Small helpers for walking and rewriting instructions.
#pragma once

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace smyle::compiler {

// A snapshot, so the caller may add and erase instructions as it goes.
template <typename Kind = llvm::Instruction>
llvm::SmallVector<Kind*, 0> all(llvm::Function& function) {
  llvm::SmallVector<Kind*, 0> found;
  for (auto& instruction : llvm::instructions(function)) {
    if (auto* match = llvm::dyn_cast<Kind>(&instruction)) found.push_back(match);
  }
  return found;
}

inline void replace(llvm::Instruction& instruction, llvm::Value* value) {
  if (!instruction.use_empty()) instruction.replaceAllUsesWith(value);
  instruction.eraseFromParent();
}

// Empty unless the instruction calls a function that the module only declares.
inline llvm::StringRef declared_callee(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const auto* callee = call ? call->getCalledFunction() : nullptr;
  return callee && callee->isDeclaration() ? callee->getName() : "";
}

// The address of a load, a store or an atomic update; null for anything else.
inline llvm::Value* accessed_address(llvm::Instruction& instruction) {
  if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) {
    return instruction.getOperand(0);
  }
  return llvm::getLoadStorePointerOperand(&instruction);
}

}  // namespace smyle::compiler
