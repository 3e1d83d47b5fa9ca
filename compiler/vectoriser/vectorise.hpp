// The work-item vectoriser: gives a region functions that each run a block of items at once.
#pragma once

#include <string>

#include "compiler/passes/optimiser.hpp"
#include "compiler/passes/regions.hpp"

namespace smyle::compiler {

// Fills the region's `blocks`, unless that is unsafe or would not pay. Returns a remark.
std::string vectorise(Region& region, const WorkItem& item, Optimiser& optimiser,
                      const llvm::TargetMachine& machine, unsigned vector_bits);

}  // namespace smyle::compiler
