#include "compiler/parallelizer/tasks/pieces.hpp"

namespace smyle::compiler::parallelizer {

using namespace llvm;

namespace {

// The first block that every way from `block` reaches, outside the loops that it may enter.
BasicBlock* join_after(const BasicBlock* block, const PostDominatorTree& post_dominators,
                       const LoopInfo& loops) {
  const Loop* level = loops.getLoopFor(block);
  for (const DomTreeNode* node = post_dominators[block]->getIDom(); node && node->getBlock();
       node = node->getIDom()) {
    const Loop* loop = loops.getLoopFor(node->getBlock());
    if (loop == level) return loops.isLoopHeader(node->getBlock()) ? nullptr : node->getBlock();
    if (level && !level->contains(loop)) break;
  }
  return nullptr;
}

}  // namespace

void cut_into_pieces(Function& function, ArrayRef<BasicBlock*> blocks) {
  const DenseSet<BasicBlock*> chosen(blocks.begin(), blocks.end());
  SmallVector<BasicBlock*> to_cut(blocks);
  DominatorTree dominators(function);
  const PostDominatorTree post_dominators(function);
  LoopInfo loops(dominators);
  std::vector<std::pair<BasicBlock*, BasicBlock*>> branches;
  for (BasicBlock* block : post_order(&function)) {
    if (!chosen.contains(block) || succ_size(block) < 2) continue;
    if (BasicBlock* join = join_after(block, post_dominators, loops))
      branches.emplace_back(block, join);
  }
  for (const auto& [head, join] : branches) {
    if (dominators.dominates(head, join)) continue;
    SmallSetVector<BasicBlock*, 4> own;
    for (BasicBlock* from : predecessors(join)) {
      if (dominators.dominates(head, from)) own.insert(from);
    }
    const auto is_plain = [](BasicBlock* from) {
      return isa<BranchInst, SwitchInst>(from->getTerminator());
    };
    if (own.size() < 2 || !all_of(own, is_plain)) continue;
    to_cut.push_back(SplitBlockPredecessors(join, own.getArrayRef(), "", &dominators, &loops));
  }
  for (BasicBlock* block : to_cut) {
    // Variables stay in the entry block. Cutting from the end moves each instruction once.
    const Instruction* first = &*block->getFirstNonPHIIt();
    for (Instruction& each : *block) {
      if (isa<AllocaInst>(each)) first = each.getNextNode();
    }
    for (bool is_done = false, is_terminator = true; !is_done; is_terminator = false) {
      Instruction* last =
          is_terminator ? block->getTerminator() : block->getTerminator()->getPrevNode();
      is_done = last == first;
      block->splitBasicBlock(last);
    }
  }
}

std::optional<Piece> Pieces::starting_at(BasicBlock* first) const {
  if (!first->getSinglePredecessor() || isa<PHINode>(first->front())) return std::nullopt;
  const Loop* level = loops_.getLoopFor(first);
  const auto ends_piece = [&](const BasicBlock* block) {
    const BasicBlock* next = block->getSingleSuccessor();
    return isa<BranchInst>(block->getTerminator()) && next && loops_.getLoopFor(next) == level &&
           !loops_.isLoopHeader(next);
  };
  if (ends_piece(first)) return Piece{{first}, first};
  BasicBlock* last = join_after(first, post_dominators_, loops_);
  if (last == nullptr || !ends_piece(last)) return std::nullopt;
  SetVector<BasicBlock*> blocks;
  blocks.insert(first);
  for (size_t index = 0; index < blocks.size(); ++index) {
    if (blocks[index] == last) continue;
    for (BasicBlock* next : successors(blocks[index])) {
      if (!dominators_.properlyDominates(first, next) || (level && !level->contains(next))) {
        return std::nullopt;
      }
      blocks.insert(next);
    }
  }
  const auto is_closed = [&](BasicBlock* block) {
    return all_of(predecessors(block),
                  [&](BasicBlock* from) { return from != last && blocks.contains(from); });
  };
  if (!blocks.contains(last) || !all_of(drop_begin(blocks), is_closed)) return std::nullopt;
  return Piece{{blocks.begin(), blocks.end()}, last};
}

std::optional<std::array<Chain, 2>> Pieces::arms_of(const Piece& piece) const {
  const auto* branch = dyn_cast<BranchInst>(&piece.first()->front());
  if (!branch || !branch->isConditional() || branch->getSuccessor(0) == branch->getSuccessor(1) ||
      !piece.last->getFirstNonPHIIt()->isTerminator()) {
    return std::nullopt;
  }
  std::array<Chain, 2> arms;
  for (const auto& [number, arm] : enumerate(arms)) {
    for (BasicBlock* block = branch->getSuccessor(number); block != piece.last;
         block = arm.back().next()) {
      std::optional<Piece> part = starting_at(block);
      if (!part || part->last == piece.last) return std::nullopt;
      arm.push_back(std::move(*part));
    }
  }
  return arms;
}

}  // namespace smyle::compiler::parallelizer
