#include "compiler/vectoriser/control_plan.hpp"

namespace smyle::compiler {

using namespace llvm;

ControlPlan::ControlPlan(Function& function, const Uniformity& uniformity)
    : dominators(function), loops(dominators), uniformity_(uniformity) {
  for (auto& block : function) plans_[&block].owner = &block;
  nest_blocks(function);
  visit(&function.getEntryBlock());
  for (auto& block : function) plans_[&block].owner = owner_of(&block);
}

void ControlPlan::nest_blocks(Function& function) {
  const ReversePostOrderTraversal<Function*> order(&function);
  for (auto* block : drop_begin(order)) {
    auto* parent = dominators[block]->getIDom()->getBlock();
    const Loop* left = nullptr;  // The outermost loop that holds the parent but not the block.
    for (auto* loop = loops.getLoopFor(parent); loop && !loop->contains(block);
         loop = loop->getParentLoop()) {
      left = loop;
    }
    (left ? plans_[left->getHeader()].after_loop : plans_[parent].children).push_back(block);
  }
}

BasicBlock* ControlPlan::owner_of(BasicBlock* block) const {
  while (plans_.at(block).owner != block) block = plans_.at(block).owner;
  return block;
}

// The owner of the mask that takes this edge whole or not at all, if there is one.
BasicBlock* ControlPlan::whole_mask_on(BasicBlock* from, BasicBlock* to) const {
  if (uniformity_.branch_varies(from) && !from->getSingleSuccessor()) return nullptr;
  auto* owner = owner_of(from);
  const Loop* loop = loops.getLoopFor(owner);
  return !to || !loop || loop->contains(to) ? owner : nullptr;
}

void ControlPlan::visit(BasicBlock* block) {
  auto& plan = plans_[block];
  const int edges_before = open_edges_;
  const Loop* loop = loops.isLoopHeader(block) ? loops.getLoopFor(block) : nullptr;
  if (loop) plan.owner = block;
  open_edges_ += succ_size(block);
  visit_children(block, plan.children, edges_before);
  if (!loop) return;

  --open_edges_;  // The back edge.
  SmallVector<BasicBlock*> ends{loop->getLoopLatch()};
  loop->getExitingBlocks(ends);
  plan.lanes_leave_together =
      all_of(ends, [&](auto* end) { return whole_mask_on(end, nullptr) == block; });
  plan.preheader = loop->getLoopPreheader();
  if (plan.lanes_leave_together) plan.owner = plan.preheader;
  visit_children(plan.preheader, plan.after_loop, edges_before);
}

void ControlPlan::visit_children(BasicBlock* parent, ArrayRef<BasicBlock*> children,
                                 int edges_before) {
  for (auto* child : children) {
    auto& plan = plans_[child];
    SmallVector<BasicBlock*> masks;
    for (auto* from : predecessors(child)) {
      if (!dominators.dominates(child, from)) masks.push_back(whole_mask_on(from, child));
    }
    open_edges_ -= masks.size();
    plan.is_one_way_in = masks.front() && all_equal(masks);
    if (open_edges_ == edges_before) {  // No lane has gone anywhere else.
      plan.owner = parent;
    } else if (plan.is_one_way_in) {
      plan.reach = BlockPlan::together;
      plan.owner = masks.front();
    } else {
      plan.reach = BlockPlan::by_lane;
    }
    visit(child);
  }
}

}  // namespace smyle::compiler
