#pragma once

#include <deque>

#include "compiler/parallelizer/effects.hpp"
#include "compiler/parallelizer/outline.hpp"
#include "compiler/parallelizer/parallelize.hpp"
#include "compiler/parallelizer/report.hpp"
#include "compiler/parallelizer/source.hpp"
#include "compiler/parallelizer/work.hpp"

namespace smyle::compiler::parallelizer {

// What the planners of loops and of tasks read, and what they add to.
struct Context {
  const ParallelOptions& options;
  const Effects& effects;
  Twins& twins;
  Report& report;
  std::deque<Detour> detours;
  Headers parallel_headers;
};

}  // namespace smyle::compiler::parallelizer
