#include "compiler/vectoriser/optimism.hpp"

#include "compiler/passes/active_items.hpp"
#include "compiler/passes/uniformity.hpp"
#include "compiler/vectoriser/markers.hpp"

namespace smyle::compiler {

using namespace llvm;

bool assume_guards_pass(Function& function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  const Uniformity uniformity(function, {0, 1});
  auto guarded = guarded_blocks(function);
  erase_if(guarded, [&](BasicBlock* block) {
    auto* guard = block->getSinglePredecessor();
    return loops.getLoopFor(guard) || !uniformity.branch_varies(guard);
  });
  if (guarded.empty() || loops.empty()) return false;
  // `any` counts every lane, so no varying branch but these may stand before the innermost.
  for (const auto* block : inverse_depth_first(guarded.front()->getSinglePredecessor())) {
    const auto is_its_guard = [&](auto* side) { return side->getSinglePredecessor() == block; };
    if (uniformity.branch_varies(block) && none_of(guarded, is_its_guard)) return false;
  }

  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "fallback", &function));
  auto* fallback = builder.GetInsertBlock();
  emit_fallback(builder);
  builder.CreateRetVoid();
  for (auto* block : guarded) {
    auto* branch = cast<BranchInst>(block->getSinglePredecessor()->getTerminator());
    const bool passes_if_true = branch->getSuccessor(0) == block;
    branch->getSuccessor(passes_if_true ? 1 : 0)->removePredecessor(branch->getParent(), true);
    builder.SetInsertPoint(branch);
    Value* fails = builder.CreateXor(branch->getCondition(), passes_if_true);
    builder.CreateCondBr(emit_any(builder, fails), fallback, block);
    branch->eraseFromParent();
  }
  return true;
}

void connect_fallback(Function& wide, Tile tile, Function& one_part) {
  for (auto* marker : all(wide)) {
    if (!is_fallback(*marker)) continue;
    Type* id = wide.getArg(0)->getType();
    const auto [body, part] =
        SplitBlockAndInsertSimpleForLoop(ConstantInt::get(id, tile.parts()), marker->getIterator());
    IRBuilder<> builder(body);
    SmallVector<Value*> arguments(make_pointer_range(wide.args()));
    Value* across = ConstantInt::get(id, tile.across);
    arguments[0] = builder.CreateAdd(
        arguments[0],
        builder.CreateMul(builder.CreateURem(part, across), ConstantInt::get(id, tile.lanes)));
    arguments[1] = builder.CreateAdd(arguments[1], builder.CreateUDiv(part, across));
    inline_call(*builder.CreateCall(&one_part, arguments));
    marker->eraseFromParent();
  }
}

}  // namespace smyle::compiler
