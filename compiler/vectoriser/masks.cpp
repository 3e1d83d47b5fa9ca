#include "compiler/vectoriser/masks.hpp"

#include <llvm/Analysis/TargetTransformInfo.h>

#include "compiler/passes/instructions.hpp"

namespace smyle::compiler {

using namespace llvm;

void carry_masks_wide(Function& function, const TargetTransformInfo& target) {
  const auto register_bits = target.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector);
  MapVector<Instruction*, Value*> carriers;
  for (auto* mask : all(function)) {
    auto* type = dyn_cast<FixedVectorType>(mask->getType());
    if (!type || !type->isIntOrIntVectorTy(1) || target.isTypeLegal(type)) continue;
    if (!isa<PHINode>(mask) && !mask->isUsedOutsideOfBlock(mask->getParent()) &&
        none_of(mask->users(), IsaPred<PHINode>)) {
      continue;
    }
    Type* wide = type->getWithNewBitWidth(
        std::clamp<unsigned>(bit_floor(register_bits / type->getNumElements()), 8, 32));
    carriers[mask] = isa<PHINode>(mask) ? IRBuilder<>(mask).CreatePHI(wide, 2, mask->getName())
                                        : IRBuilder<>(mask->getNextNode()).CreateSExt(mask, wide);
  }

  for (auto [mask, carrier] : carriers) {
    DenseMap<BasicBlock*, Value*> copies;
    for (auto& use : make_early_inc_range(mask->uses())) {
      auto* user = cast<Instruction>(use.getUser());
      auto* block = user->getParent();
      if (isa<PHINode>(user) || (block == mask->getParent() && !isa<PHINode>(mask))) continue;
      auto& copy = copies[block];
      if (!copy) copy = IRBuilder<>(&*block->getFirstInsertionPt()).CreateIsNeg(carrier);
      use.set(copy);
    }
    auto* phi = dyn_cast<PHINode>(mask);
    if (!phi) continue;
    for (auto [value, from] : zip(phi->incoming_values(), phi->blocks())) {
      Value* wide = carriers.lookup(dyn_cast<Instruction>(value));
      if (!wide) wide = IRBuilder<>(from->getTerminator()).CreateSExt(value, carrier->getType());
      cast<PHINode>(carrier)->addIncoming(wide, from);
    }
  }
  for (auto [mask, carrier] : carriers) {
    if (isa<PHINode>(mask)) replace(*mask, PoisonValue::get(mask->getType()));
  }
}

}  // namespace smyle::compiler
