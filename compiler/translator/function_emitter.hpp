#pragma once

#include <llvm/IR/Module.h>

#include "compiler/translator/call_tree.hpp"
#include "compiler/translator/emitter.hpp"

namespace smyle::compiler::translator {

// The host functions of a translation, one for each guest function:
//
//   {clock, counts, outputs...} function(core, clock, counts, inputs..., [start])
//
// `start` is there if the interpreter can hand over a running call. It names the loop to begin at,
// whose registers then come from the CoreState.
class HostFunctions {
 public:
  HostFunctions(llvm::Module& module, const CallTree& tree, const sim::CoreModel& model);

  void emit(const GuestFunction& function);
  llvm::Function* emit_entry(const GuestFunction& function);  // A sim::TranslatedFunction.

  // The direct calls that lie in a guest loop, with their callees.
  const std::vector<std::pair<llvm::CallInst*, const GuestFunction*>>& calls_in_loops() const {
    return calls_in_loops_;
  }

 private:
  friend class FunctionEmitter;

  // Passes the registers in the emitter's state, and leaves the outputs there.
  llvm::CallInst* call(llvm::IRBuilder<>& builder, Emitter& emitter, const GuestFunction& callee,
                       llvm::Value* start);

  llvm::Module& module_;
  const CallTree& tree_;
  const sim::CoreModel& model_;
  std::map<uint32_t, llvm::Function*> functions_;
  std::vector<std::pair<llvm::CallInst*, const GuestFunction*>> calls_in_loops_;
};

}  // namespace smyle::compiler::translator
