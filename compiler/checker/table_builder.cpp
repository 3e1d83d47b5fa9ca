#include "compiler/checker/table_builder.hpp"

namespace smyle::compiler {

using namespace llvm;

uint32_t TableBuilder::add(Site site, const Instruction& instruction) {
  site.place = place_of(instruction);
  tables.sites.push_back(site);
  return tables.sites.size() - 1;
}

uint32_t TableBuilder::place_of(const Instruction& instruction) {
  const DILocation* location = instruction.getDebugLoc();
  const DIFile* file = location ? location->getFile() : nullptr;
  const unsigned line = location ? location->getLine() : 0;
  const auto [place, is_new] = places_.try_emplace({file, line}, tables.places.size());
  if (!is_new) return place->second;

  auto& lines = lines_[file];
  if (file && lines.empty()) file->getSource().value_or("").split(lines, '\n');
  constexpr size_t longest_text = 200;
  const StringRef text = line - 1 < lines.size() ? lines[line - 1] : "";
  tables.places.push_back(
      {file ? file->getFilename().str() : "", line, text.trim().take_front(longest_text).str()});
  return place->second;
}

}  // namespace smyle::compiler
