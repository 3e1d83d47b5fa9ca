// The program as its author knows it, and the report on it.
#pragma once

#include <fmt/core.h>
#include <llvm/Analysis/LoopInfo.h>

#include <map>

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
// Such as "line 12". An instruction that the optimiser made takes the line of a neighbour.
std::string line_text(const llvm::Instruction& instruction);

class Report {
 public:
  // Any of these loops that then gets no verdict is reported as optimised away.
  void expect_loops_of(llvm::Function& function);
  void add_loop(const llvm::Loop& loop, const std::string& verdict);
  void add(const llvm::DebugLoc& place, const std::string& text);

  std::string text() const;

 private:
  using Place = std::pair<std::string, unsigned>;

  std::map<Place, std::vector<std::string>> lines_;
};

}  // namespace smyle::compiler::parallelizer
