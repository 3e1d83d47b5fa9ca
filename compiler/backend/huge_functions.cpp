#include "compiler/backend/huge_functions.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

#include "compiler/backend/wide_switch.hpp"

namespace smyle::compiler {
namespace {

// In IR instructions. The back end's cost for each one is still nearly flat at the first figure.
constexpr size_t huge_function = 8000;
constexpr size_t piece_size = 1500;
constexpr size_t longest_recipe = 3;

using Piece = std::vector<llvm::BasicBlock*>;

// The loops that are long enough to be cut. Code that is in no loop counts as in one of them.
class LongLoops {
 public:
  explicit LongLoops(llvm::Function& function) : loops_(llvm::DominatorTree(function)) {
    for (const llvm::BasicBlock& block : function) {
      const size_t size = block.size();
      for (auto* loop = loops_.getLoopFor(&block); loop != nullptr; loop = loop->getParentLoop()) {
        sizes_[loop] += size;
      }
    }
  }

  const llvm::LoopInfo& all() const { return loops_; }
  bool has(const llvm::Loop* loop) const {
    return loop == nullptr || sizes_.lookup(loop) > piece_size;
  }

 private:
  llvm::LoopInfo loops_;
  llvm::DenseMap<const llvm::Loop*, size_t> sizes_;
};

// Lists, last first, the few integer instructions that make `value` from values with other uses.
bool list_cheap_recipe(llvm::Value* value, llvm::SmallVectorImpl<llvm::Instruction*>& recipe) {
  auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (instruction == nullptr || !instruction->hasOneUse()) return true;
  const bool is_cheap = llvm::isa<llvm::GetElementPtrInst, llvm::SExtInst, llvm::ZExtInst>(value) ||
                        (instruction->isBinaryOp() && !instruction->isIntDivRem() &&
                         value->getType()->isIntOrIntVectorTy());
  if (!is_cheap || recipe.size() == longest_recipe) return false;
  recipe.push_back(instruction);
  return llvm::all_of(instruction->operand_values(),
                      [&](llvm::Value* operand) { return list_cheap_recipe(operand, recipe); });
}

// The optimiser hoists every invariant out of a loop, and a long loop has thousands. No register
// holds them, so the cheap ones cost no more to work out in place than to reload.
void put_back_cheap_invariants(llvm::Function& function) {
  const LongLoops loops(function);
  for (llvm::Instruction& user : llvm::instructions(function)) {
    const llvm::Loop* loop = loops.all().getLoopFor(user.getParent());
    if (loop == nullptr || !loops.has(loop) || llvm::isa<llvm::PHINode>(user)) continue;
    for (llvm::Value* operand : user.operand_values()) {
      llvm::SmallVector<llvm::Instruction*, longest_recipe> recipe;
      if (!loop->isLoopInvariant(operand) || !list_cheap_recipe(operand, recipe)) continue;
      for (llvm::Instruction* step : llvm::reverse(recipe)) step->moveBefore(user.getIterator());
    }
  }
}

void split_long_blocks(llvm::Function& function) {
  std::vector<llvm::Instruction*> cuts;
  for (llvm::BasicBlock& block : function) {
    size_t length = 0;
    for (llvm::Instruction& instruction :
         llvm::make_range(block.getFirstNonPHIOrDbgOrAlloca(), block.end())) {
      if (llvm::isa<llvm::AllocaInst>(instruction)) length = 0;
      if (++length % (piece_size / 2) == 0) cuts.push_back(&instruction);
    }
  }
  // From the end, so that each instruction moves once.
  for (llvm::Instruction* cut : llvm::reverse(cuts)) cut->getParent()->splitBasicBlock(cut);
}

// Finds runs of blocks that control enters only at the first.
class PieceFinder {
 public:
  explicit PieceFinder(llvm::Function& function) {
    const LongLoops loops(function);
    llvm::DenseMap<const llvm::BasicBlock*, size_t> positions;
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
      positions[block] = blocks_.size();
      blocks_.push_back({block, block->size()});
    }
    for (Block& entry : blocks_) {
      for (const llvm::BasicBlock* source : llvm::predecessors(entry.block)) {
        entry.first_source = std::min(entry.first_source, positions.lookup(source));
        entry.last_source = std::max(entry.last_source, positions.lookup(source));
      }
      const llvm::Loop* around = loops.all().getLoopFor(entry.block);
      if (loops.all().isLoopHeader(entry.block)) around = around->getParentLoop();
      entry.may_cut_before = loops.has(around);
    }
  }

  std::vector<Piece> find() const {
    std::vector<Piece> pieces;
    // The entry block stays, with the function's variables.
    for (size_t start = 1; start < blocks_.size();) {
      Piece piece = piece_from(start);
      start += std::max<size_t>(piece.size(), 1);
      if (!piece.empty()) pieces.push_back(std::move(piece));
    }
    return pieces;
  }

 private:
  struct Block {
    llvm::BasicBlock* block;
    size_t size;
    size_t first_source = SIZE_MAX;  // Positions of the blocks that branch here.
    size_t last_source = 0;
    bool may_cut_before = false;
  };

  // Empty if no piece that is worth its call starts here.
  Piece piece_from(size_t start) const {
    if (!blocks_[start].may_cut_before) return {};
    size_t best_end = start;
    size_t size = blocks_[start].size;
    size_t last_source = 0;
    for (size_t end = start + 1; end < blocks_.size() && size < 3 * piece_size; ++end) {
      const Block& next = blocks_[end];
      if (next.may_cut_before && last_source < end && size >= piece_size / 3) best_end = end;
      if (next.first_source < start || (best_end == end && size >= piece_size)) break;
      last_source = std::max(last_source, next.last_source);
      size += next.size;
    }
    Piece piece;
    for (size_t index = start; index < best_end; ++index) piece.push_back(blocks_[index].block);
    return piece;
  }

  std::vector<Block> blocks_;  // In reverse post-order.
};

void cut(llvm::Function& function) {
  llvm::EliminateUnreachableBlocks(function);
  put_back_cheap_invariants(function);
  for (llvm::BasicBlock& block : function) {
    if (auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&block.back())) split_wide_switch(*choice);
  }
  split_long_blocks(function);
  const std::vector<Piece> pieces = PieceFinder(function).find();
  const llvm::CodeExtractorAnalysisCache variables(function);
  for (const Piece& piece : pieces) {
    llvm::CodeExtractor extractor(piece, nullptr, false, nullptr, nullptr, nullptr, false, false,
                                  nullptr, "part");
    if (extractor.isEligible()) extractor.extractCodeRegion(variables);
  }
}

}  // namespace

void cut_huge_functions(llvm::Module& module) {
  std::vector<llvm::Function*> huge;
  for (llvm::Function& function : module) {
    if (function.getInstructionCount() > huge_function) huge.push_back(&function);
  }
  for (llvm::Function* function : huge) cut(*function);
}

}  // namespace smyle::compiler
