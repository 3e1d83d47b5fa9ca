#include "compiler/parallelizer/report.hpp"

#include "compiler/parallelizer/source.hpp"

namespace smyle::compiler::parallelizer {

using namespace llvm;

void Report::expect_loops_of(Function& function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (const Loop* loop : loops.getLoopsInPreorder()) lines_[file_and_line(loop->getStartLoc())];
}

void Report::add_loop(const Loop& loop, const std::string& verdict) {
  add(loop.getStartLoc(), "loop: " + verdict);
}

// A function that is inlined twice mostly gets the same verdicts twice.
void Report::add(const DebugLoc& place, const std::string& text) {
  std::vector<std::string>& texts = lines_[file_and_line(place)];
  if (!is_contained(texts, text)) texts.push_back(text);
}

std::string Report::text() const {
  std::string all;
  for (const auto& [place, texts] : lines_) {
    const std::string start = fmt::format("{}:{}: ", place.first, place.second);
    if (texts.empty()) all += start + "loop: optimised away\n";
    for (const std::string& text : texts) all.append(start).append(text).append("\n");
  }
  return all;
}

}  // namespace smyle::compiler::parallelizer
