// What became of each loop and task graph, by source line.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <map>

namespace smyle::compiler::parallelizer {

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
