#include "compiler/passes/item_loops.hpp"

namespace smyle::compiler {

using namespace llvm;

namespace {

class ItemLoops {
 public:
  ItemLoops(IRBuilder<>& builder, const Region& region, ArrayRef<Value*> values)
      : builder_(builder), region_(region), values_(values) {}

  void run(const Box& box) {
    loop(2, box[2], [&] {
      loop(1, box[1],
           [&] { loop(0, box[0], [&] { builder_.CreateCall(region_.function, values_); }); });
    });
  }

 private:
  BasicBlock* new_block(StringRef name) {
    return BasicBlock::Create(builder_.getContext(), name, builder_.GetInsertBlock()->getParent());
  }

  void loop(unsigned axis, Span span, function_ref<void()> body) {
    auto* before = builder_.GetInsertBlock();
    auto* header = new_block("items");
    builder_.CreateBr(header);
    builder_.SetInsertPoint(header);
    auto* id = builder_.CreatePHI(span.first->getType(), 2, Twine("xyz"[axis]));
    id->addIncoming(span.first, before);
    values_[parameter::local_id + axis] = id;
    body();
    Value* next = builder_.CreateAdd(id, ConstantInt::get(id->getType(), 1), "", true, true);
    id->addIncoming(next, builder_.GetInsertBlock());
    auto* after = new_block("items.done");
    builder_.CreateCondBr(builder_.CreateICmpNE(next, span.end), header, after);
    builder_.SetInsertPoint(after);
  }

  IRBuilder<>& builder_;
  const Region& region_;
  SmallVector<Value*> values_;
};

}  // namespace

void run_items(IRBuilder<>& builder, const Region& region, ArrayRef<Value*> values,
               const Box& box) {
  ItemLoops(builder, region, values).run(box);
}

}  // namespace smyle::compiler
