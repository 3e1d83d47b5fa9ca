// What instrumenting a kernel and instrumenting a C program have in common.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

#include <optional>

#include "compiler/checker/tables.hpp"

namespace llvm {
class Loop;
}

namespace smyle::compiler {

// A use of memory. A copy has two.
struct Access {
  llvm::Use* pointer = nullptr;
  llvm::Value* size = nullptr;
  Site site;  // But for its place.

  llvm::Instruction& instruction() const {
    return *llvm::cast<llvm::Instruction>(pointer->getUser());
  }
};

// Those of a load, a store, an atomic update, or a call of memcpy, memmove or memset.
llvm::SmallVector<Access, 2> accesses_of(llvm::Instruction& instruction);

// The order and scope of a fence or an atomic operation.
Site ordering_of(const llvm::Instruction& instruction);

// Whether the access lies in the `bytes` at `object`, whatever happens at run time.
bool is_surely_within(const Access& access, const llvm::Value& object, uint64_t bytes);

// Zero unless it is a variable whose size is fixed.
uint64_t variable_bytes(const llvm::Value& object);

// As the source spells it.
std::string variable_name(const llvm::Value& variable);

// The atomic and volatile reads that a value is computed from.
llvm::SmallVector<llvm::Instruction*> polls_behind(llvm::ArrayRef<llvm::Value*> values);

// Whether each of its turns is the same until another thread changes memory.
bool is_idle(const llvm::Loop& loop);

class TableBuilder {
 public:
  uint32_t add(Site site, const llvm::Instruction& instruction);

  CheckTables tables;

 private:
  uint32_t place_of(const llvm::Instruction& instruction);

  llvm::DenseMap<std::pair<const llvm::DIFile*, unsigned>, uint32_t> places_;
  llvm::DenseMap<const llvm::DIFile*, llvm::SmallVector<llvm::StringRef, 0>> lines_;
};

}  // namespace smyle::compiler
