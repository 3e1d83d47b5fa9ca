#include "compiler/parallelizer/loops/plan.hpp"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopIterator.h>

#include "compiler/parallelizer/source.hpp"

namespace smyle::compiler::parallelizer {

using namespace llvm;

namespace {

constexpr long usual_length = 16;

// Throws Obstacle unless the loop only computes, for a number of iterations that is known.
const SCEV* last_counter_of(Loop& loop, Analyses& analyses, const Effects& effects) {
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      const Effect effect = effects.of(instruction);
      if (effect.prints || !effect.obstacle.empty()) {
        throw Obstacle("{} {}", line_text(instruction), effect.prints ? "prints" : effect.obstacle);
      }
    }
  }
  LoopBlocksRPO blocks(&loop);
  blocks.perform(&analyses.loops);
  if (containsIrreducibleCFG<const BasicBlock*>(blocks, analyses.loops) ||
      !all_of(loop.getLoopsInPreorder(), std::mem_fn(&Loop::isLoopSimplifyForm))) {
    throw Obstacle("its jumps do not nest");
  }
  SmallVector<BasicBlock*> exits;
  loop.getExitingBlocks(exits);
  if (exits.size() > 1) throw Obstacle("it can end early");
  ScalarEvolution& evolution = analyses.evolution;
  const SCEV* last = evolution.getBackedgeTakenCount(&loop);
  if (exits.empty() || exits.front() != loop.getLoopLatch() ||
      !isa<BranchInst>(exits.front()->getTerminator()) || !is_known_before(last, loop, evolution)) {
    throw Obstacle("its iterations cannot be counted before it starts");
  }
  if (last->getType()->getIntegerBitWidth() > 32) {
    // The firmware declines a loop as long as this.
    last = evolution.getUMinExpr(last, evolution.getConstant(last->getType(), INT32_MAX));
  }
  return evolution.getTruncateOrZeroExtend(last, Type::getInt32Ty(evolution.getContext()));
}

bool has_uneven_iterations(const Loop& loop, ScalarEvolution& evolution) {
  return any_of(drop_begin(loop.getLoopsInPreorder()), [&](const Loop* inner) {
    const SCEV* last = evolution.getBackedgeTakenCount(inner);
    return !isa<SCEVCouldNotCompute>(last) && SCEVExprContains(last, [&](const SCEV* part) {
      const auto* recurrence = dyn_cast<SCEVAddRecExpr>(part);
      return recurrence && recurrence->getLoop() == &loop;
    });
  });
}

// Has the launcher decline wherever these conflicts exist, unless that would leave too little.
bool try_to_exclude(const std::vector<Conflict>& conflicts, Nest& nest) {
  isl::set parameters = isl::set::empty(nest.context().space());
  for (const Conflict& conflict : conflicts) {
    parameters = parameters.unite(nest.at_any_outer_iteration(conflict.points.domain())).coalesce();
  }
  const bool is_possible = all_of(conflicts, [&](const Conflict& conflict) {
    // At a constant distance, only a loop shorter than that would avoid it.
    const long length = distances_of({conflict}) ? 1 << 21 : usual_length;
    return can_avoid(parameters, {conflict.source, conflict.sink}, length, nest);
  });
  if (!is_possible) return false;
  for (const Conflict& conflict : conflicts) nest.exclude(conflict.points.domain());
  return true;
}

// `a[i + to] = a[i + from]` is independent if the two are far enough apart. And in `a[i * 99 + j]`,
// a row's end meets the next one's start only if `j` goes too far.
void leave_conflicts_to_checks(std::vector<Conflict>& conflicts, Nest& nest) {
  if (try_to_exclude(conflicts, nest)) conflicts.clear();
  if (nest.depth() < 2) return;
  const isl::map far = isl::manage(isl_pw_aff_gt_map(
      nest.counter(1).release(), nest.counter(1).add_constant(usual_length / 2).release()));
  std::vector<Conflict> far_parts;
  for (Conflict part : conflicts) {
    part.points = part.points.intersect(far);
    if (!part.points.is_empty()) far_parts.push_back(part);
  }
  if (!try_to_exclude(far_parts, nest)) return;
  for (Conflict& conflict : conflicts) conflict.points = conflict.points.subtract(far);
  std::erase_if(conflicts, [](const Conflict& conflict) { return conflict.points.is_empty(); });
}

void keep_order_of_extrema(Carried& carried) {
  std::erase_if(carried.reductions, [&](const Carried::Reduction& reduction) {
    if (reduction.operation.needs_order()) carried.recurrences.push_back(reduction.phi);
    return reduction.operation.needs_order();
  });
}

std::string text_of_recurrences(const Carried& carried) {
  const auto is_sum = [&](const PHINode* phi) { return is_contained(carried.ordered_sums, phi); };
  const auto other = find_if_not(carried.recurrences, is_sum);
  const PHINode* phi = other == carried.recurrences.end() ? carried.recurrences.front() : *other;
  const Instruction* reader = phi;
  for (unsigned step = 0; step < 8 && isa<PHINode, FreezeInst>(reader) && !reader->use_empty();
       ++step) {
    const auto computes =
        find_if(reader->users(), [](const User* user) { return !isa<PHINode>(user); });
    reader = cast<Instruction>(computes == reader->user_end() ? reader->user_back() : *computes);
  }
  return fmt::format(
      fmt::runtime(is_sum(phi) ? "the floating-point sum or product at {} keeps its order"
                               : "{} uses a variable that an earlier iteration set"),
      line_text(*reader));
}

}  // namespace

LoopPlan::LoopPlan(Loop& loop, Analyses& analyses, const Effects& effects, const Work& work,
                   bool reorder_sums)
    : loop(loop),
      last(last_counter_of(loop, analyses, effects)),
      nest(loop, last, analyses),
      own(own_variables_of(loop, analyses.dominators)),
      carried(carried_by(loop, analyses.evolution, reorder_sums)),
      arrays(arrays_of(loop, own, effects, analyses.evolution)),
      dependences(dependences_of(arrays, nest, effects.origins())) {
  std::vector<Conflict>& conflicts = dependences.conflicts;
  leave_conflicts_to_checks(conflicts, nest);
  if (!conflicts.empty() || !carried.recurrences.empty()) {
    const std::string cause =
        conflicts.empty() ? text_of_recurrences(carried) : conflicts.front().text();
    keep_order_of_extrema(carried);
    const std::optional<Order> found = order_for(conflicts, carried.recurrences, nest, work);
    if (!found) throw Obstacle("{}", cause);
    order = *found;
  } else if (has_uneven_iterations(loop, analyses.evolution)) {
    order.kind = device::Site::Kind::uneven;
  }
  for (const Array& array : arrays) {
    if (array.extent && !can_avoid(nest.excluded(), {&array.accesses.front()}, 2, nest)) {
      throw Obstacle("a subscript may pass the end of its row, or wrap around");
    }
  }
}

}  // namespace smyle::compiler::parallelizer
