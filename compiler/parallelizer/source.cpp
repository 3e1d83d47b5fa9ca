#include "compiler/parallelizer/source.hpp"

#include <llvm/IR/DebugInfoMetadata.h>

namespace smyle::compiler::parallelizer {

using namespace llvm;

namespace {

std::pair<std::string, unsigned> file_and_line(const DebugLoc& place) {
  return {place ? place->getFilename().str() : "", line_of(place)};
}

}  // namespace

bool is_built_in(const Function& function) {
  return function.getName().starts_with("_Z") && function.getSubprogram() == nullptr;
}

std::vector<Function*> user_functions(Module& module) {
  std::vector<Function*> found;
  for (Function& function : module) {
    if (!function.isDeclaration() && function.getSubprogram()) found.push_back(&function);
  }
  return found;
}

unsigned line_of(const DebugLoc& place) { return place ? place.getLine() : 0; }

std::string line_text(const Instruction& instruction) {
  for (const auto* near = &instruction; near != nullptr; near = near->getNextNode()) {
    const auto [file, line] = file_and_line(near->getDebugLoc());
    if (line == 0) continue;
    const bool is_at_home = file == near->getFunction()->getSubprogram()->getFilename();
    return fmt::format("{}{}", is_at_home ? "line " : file + ":", line);
  }
  return "a line";
}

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
