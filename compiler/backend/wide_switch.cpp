#include "compiler/backend/wide_switch.hpp"

#include <llvm/IR/IRBuilder.h>

namespace smyle::compiler {
namespace {

constexpr size_t widest_switch = 512;
constexpr size_t widest_leaf = 128;

using Case = std::pair<llvm::ConstantInt*, llvm::BasicBlock*>;

class TreeBuilder {
 public:
  // Takes the switch's edges out of its targets' phis. The tree's edges will bring the same values.
  explicit TreeBuilder(llvm::SwitchInst& wide) : wide_(wide), builder_(&wide) {
    const llvm::BasicBlock* top = wide.getParent();
    for (llvm::BasicBlock* target : llvm::successors(&wide)) {
      for (llvm::PHINode& phi : target->phis()) {
        if (incoming_.contains(&phi)) break;
        incoming_[&phi] = phi.getIncomingValueForBlock(top);
        phi.removeIncomingValueIf([&](unsigned edge) { return phi.getIncomingBlock(edge) == top; },
                                  /*DeletePHIIfEmpty=*/false);
      }
    }
  }

  void fill(llvm::BasicBlock* block, llvm::ArrayRef<Case> sorted_cases) {
    builder_.SetInsertPoint(block);
    if (sorted_cases.size() <= widest_leaf) return add_leaf(sorted_cases);
    const size_t half = sorted_cases.size() / 2;
    auto* low = llvm::BasicBlock::Create(block->getContext(), "", block->getParent());
    auto* high = llvm::BasicBlock::Create(block->getContext(), "", block->getParent());
    builder_.CreateCondBr(builder_.CreateICmpULT(wide_.getCondition(), sorted_cases[half].first),
                          low, high);
    fill(low, sorted_cases.take_front(half));
    fill(high, sorted_cases.drop_front(half));
  }

 private:
  void add_leaf(llvm::ArrayRef<Case> cases) {
    llvm::SwitchInst* leaf = builder_.CreateSwitch(wide_.getCondition(), wide_.getDefaultDest());
    for (const auto& [value, target] : cases) leaf->addCase(value, target);
    for (llvm::BasicBlock* target : llvm::successors(leaf)) {
      for (llvm::PHINode& phi : target->phis()) {
        phi.addIncoming(incoming_.lookup(&phi), leaf->getParent());
      }
    }
  }

  llvm::SwitchInst& wide_;
  llvm::IRBuilder<> builder_;
  llvm::DenseMap<llvm::PHINode*, llvm::Value*> incoming_;
};

}  // namespace

void split_wide_switch(llvm::SwitchInst& wide) {
  if (wide.getNumCases() <= widest_switch) return;
  std::vector<Case> cases;
  for (const auto& each : wide.cases()) {
    cases.emplace_back(each.getCaseValue(), each.getCaseSuccessor());
  }
  llvm::sort(cases, [](const Case& left, const Case& right) {
    return left.first->getValue().ult(right.first->getValue());
  });
  TreeBuilder(wide).fill(wide.getParent(), cases);
  wide.eraseFromParent();
}

}  // namespace smyle::compiler
