// The program as its author knows it.
#pragma once

#include <fmt/core.h>
#include <llvm/Analysis/LoopInfo.h>

namespace smyle::compiler::parallelizer {

// Thrown with the reason for which a loop stays sequential.
struct Obstacle : std::runtime_error {
  template <typename... Values>
  explicit Obstacle(fmt::format_string<Values...> reason, Values&&... values)
      : std::runtime_error(fmt::format(reason, std::forward<Values>(values)...)) {}
};

bool is_built_in(const llvm::Function& function);  // Such as one of <math.h>.
std::vector<llvm::Function*> user_functions(llvm::Module& module);

unsigned line_of(const llvm::DebugLoc& place);
std::pair<std::string, unsigned> file_and_line(const llvm::DebugLoc& place);
// Such as "line 12". An instruction that the optimiser made takes the line of a neighbour.
std::string line_text(const llvm::Instruction& instruction);

}  // namespace smyle::compiler::parallelizer
