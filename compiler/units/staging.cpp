#include "compiler/units/staging.hpp"

#include "compiler/passes/instructions.hpp"
#include "compiler/units/words.hpp"

namespace smyle::compiler {

using namespace llvm;
using enum device::TransferOperation;

namespace {

constexpr const char* staged_key = "smyle.staged";

void stage(Instruction& instruction, const VectorAccess& far, LdmSpace& space, uint32_t tag) {
  IRBuilder<> builder(&instruction);
  const auto new_slot = [&](Type* type) {
    return pointer_to(builder.getContext(), space.take(long_lanes * element_bytes(type)));
  };
  Value* every_lane = Constant::getAllOnesValue(far.mask->getType());
  const auto in_new_slot = [&](Value* vector) {
    Value* slot = new_slot(vector->getType());
    const VectorAccess store{
        .mask = every_lane, .length = far.length, .type = vector->getType(), .stored = vector};
    mark_staged(*store.consecutive_at(slot).emit(builder), std::nullopt);
    return slot;
  };

  if (far.stored) emit_transfer(builder, await, nullptr, nullptr, tag);
  Value* slot = far.stored ? in_new_slot(far.stored) : new_slot(far.type);
  if (far.is_masked()) emit_transfer(builder, set_near, nullptr, in_new_slot(far.mask));
  if (!far.stride) emit_transfer(builder, set_far, in_new_slot(far.address), nullptr);
  emit_transfer(builder, set_elements, far.length, far.stride);
  emit_transfer(builder, far.stored ? put : get, slot, far.stride ? far.address : nullptr, tag,
                Log2_32(element_bytes(far.type)));
  if (far.stored) return replace(instruction, nullptr);
  VectorAccess near = far.consecutive_at(slot);
  near.mask = every_lane;
  Instruction* load = near.emit(builder);
  mark_staged(*load, tag);
  replace(instruction, load);
}

}  // namespace

void stage_accesses(Function& function, LdmSpace& space, Tags& tags) {
  for (auto* instruction : all(function)) {
    const auto access = VectorAccess::of(*instruction);
    if (access && !is_staged(*instruction) && !is_in_ldm(access->address)) {
      stage(*instruction, *access, space, tags.take());
    }
  }
}

std::optional<uint32_t> awaited_tag(const Instruction& load) {
  const MDNode* note = load.getMetadata(staged_key);
  if (!note || note->getNumOperands() == 0) return std::nullopt;
  return mdconst::extract<ConstantInt>(note->getOperand(0))->getZExtValue();
}

bool is_staged(const Instruction& access) { return access.getMetadata(staged_key) != nullptr; }

void mark_staged(Instruction& access, std::optional<uint32_t> tag) {
  SmallVector<Metadata*, 1> note;
  if (tag) {
    note.push_back(
        ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(access.getContext()), *tag)));
  }
  access.setMetadata(staged_key, MDNode::get(access.getContext(), note));
}

}  // namespace smyle::compiler
