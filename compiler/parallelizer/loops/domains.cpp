// The points at which each block of a nest runs.
#include <llvm/IR/PatternMatch.h>

#include "compiler/parallelizer/loops/nest.hpp"

namespace smyle::compiler::parallelizer {

using namespace llvm;

namespace {

constexpr unsigned most_condition_levels = 3;
constexpr unsigned most_pieces = 8;  // Each condition can double them.

Nest::Domain both(const Nest::Domain& first, const Nest::Domain& second) {
  const isl::set points = first.points.intersect(second.points).coalesce();
  if (points.n_basic_set() > most_pieces) return {first.points, false};
  return {points, first.is_exact && second.is_exact};
}

// Whether an iteration that has reached `above` cannot end without passing `block`. A
// post-dominator would not do: where a function never returns, LLVM picks any block to stand for
// its end.
bool always_follows(BasicBlock* block, BasicBlock* above, const Loop& loop) {
  SetVector<BasicBlock*> reached;
  reached.insert(above);
  for (size_t index = 0; index < reached.size(); ++index) {
    for (BasicBlock* next : successors(reached[index])) {
      if (next == loop.getHeader() || !loop.contains(next)) return false;
      if (next != block) reached.insert(next);
    }
  }
  return true;
}

}  // namespace

const Nest::Domain& Nest::domain_of(BasicBlock* block) {
  if (const auto known = domains_.find(block); known != domains_.end()) return known->second;
  return domains_.try_emplace(block, derive_domain(block)).first->second;
}

// A block runs only where its dominator does. If every way from there passes it, it runs at all
// those points.
Nest::Domain Nest::derive_domain(BasicBlock* block) {
  const LoopInfo& loops = analyses_.loops;
  if (loops.isLoopHeader(block)) return iterations_of(*loops.getLoopFor(block));
  const DomTreeNode* node = analyses_.dominators[block]->getIDom();
  while (!loops.getLoopFor(node->getBlock())->contains(block)) node = node->getIDom();
  BasicBlock* above = node->getBlock();
  const Domain& outer = domain_of(above);
  if (always_follows(block, above, *loops.getLoopFor(block))) return outer;
  const auto* branch = dyn_cast<BranchInst>(above->getTerminator());
  if (!branch || !branch->isConditional() || block->getSinglePredecessor() != above) {
    return {outer.points, false};
  }
  return both(outer, where(branch->getCondition(), branch->getSuccessor(0) == block, above,
                           most_condition_levels));
}

Nest::Domain Nest::iterations_of(Loop& inner) {
  BasicBlock* before = inner.getLoopPreheader();
  const isl::pw_aff own = counter(depth_of(inner.getHeader()) - 1);
  isl::set points = domain_of(before).points.intersect(own.ge_set(constant(0)));
  const SCEV* last = evolution_.getSymbolicMaxBackedgeTakenCount(&inner);
  if (isa<SCEVCouldNotCompute>(last)) return {points, false};
  const bool is_counted = last == evolution_.getBackedgeTakenCount(&inner) &&
                          inner.getExitingBlock() == inner.getLoopLatch();
  // A bound that only the counter's type sets would put every subscript out of range.
  const APInt most = evolution_.getUnsignedRangeMax(last);
  const bool is_vague = isa<SCEVConstant>(last) && !is_counted && most.uge(1 << 24);
  if (is_vague || most.getActiveBits() > 32) return {points, false};
  last = evolution_.getTruncateOrZeroExtend(last, Type::getInt32Ty(evolution_.getContext()));
  const std::optional<isl::pw_aff> bound = equal(polynomial_of(last), before, 0);
  if (!bound) return {points, false};
  bounded_.insert(&inner);
  return {points.intersect(own.le_set(*bound)).coalesce(),
          is_counted && domain_of(before).is_exact};
}

Nest::Domain Nest::where(Value* condition, bool holds, BasicBlock* block, unsigned levels_left) {
  using namespace PatternMatch;
  Value* left = nullptr;
  Value* right = nullptr;
  if (const auto* comparison = dyn_cast<ICmpInst>(condition)) {
    const auto predicate = holds ? comparison->getPredicate() : comparison->getInversePredicate();
    if (const auto points =
            compare(predicate, comparison->getOperand(0), comparison->getOperand(1), block)) {
      return {*points, true};
    }
  } else if (levels_left != 0 && match(condition, m_LogicalOp(m_Value(left), m_Value(right)))) {
    const Domain first = where(left, holds, block, levels_left - 1);
    const Domain second = where(right, holds, block, levels_left - 1);
    if (match(condition, m_LogicalAnd()) == holds) return both(first, second);
    return {first.points.unite(second.points).coalesce(), first.is_exact && second.is_exact};
  }
  return {space_.universe_set(), false};
}

std::optional<isl::set> Nest::compare(CmpInst::Predicate predicate, Value* left, Value* right,
                                      BasicBlock* block) {
  if (!left->getType()->isIntegerTy(32)) return std::nullopt;
  if (ICmpInst::isGT(predicate) || ICmpInst::isGE(predicate)) {
    return compare(CmpInst::getSwappedPredicate(predicate), right, left, block);
  }
  const auto low = equal(polynomial_of(evolution_.getSCEV(left)), block);
  const auto high = low ? equal(polynomial_of(evolution_.getSCEV(right)), block) : std::nullopt;
  if (!high) return std::nullopt;
  if (predicate == CmpInst::ICMP_EQ) return low->eq_set(*high);
  if (predicate == CmpInst::ICMP_NE) return low->ne_set(*high);
  isl::set ordered = ICmpInst::isLT(predicate) ? low->lt_set(*high) : low->le_set(*high);
  if (CmpInst::isSigned(predicate)) return ordered;
  // Unsigned, the negative words follow the others.
  const isl::set low_is_small = low->ge_set(constant(0));
  const isl::set high_is_large = high->lt_set(constant(0));
  return ordered.intersect(low_is_small.unite(high_is_large))
      .unite(low_is_small.intersect(high_is_large))
      .coalesce();
}

}  // namespace smyle::compiler::parallelizer
