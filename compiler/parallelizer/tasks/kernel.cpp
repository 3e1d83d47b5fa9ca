// A graph's launcher, its table for the firmware, and the body that runs any one of its tasks.
#include "compiler/parallelizer/tasks/graph.hpp"

namespace smyle::compiler::parallelizer {

using namespace llvm;

namespace {

void emit_pieces(const Chain& pieces, IRBuilder<>& builder, Frame& frame, Twins& twins) {
  SetVector<BasicBlock*> blocks;
  for (const Piece& piece : pieces) blocks.insert_range(piece.blocks);
  ValueToValueMapTy copies;
  copy_blocks(blocks.getArrayRef(), builder, frame, twins, copies);
  for (const Piece& piece : pieces) {
    builder.CreateBr(cast<BasicBlock>(copies[piece.first()]));
    auto* last = cast<BasicBlock>(copies[piece.last]);
    last->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(last);
  }
  const auto is_elsewhere = [&](User* user) {
    return !blocks.contains(cast<Instruction>(user)->getParent());
  };
  for (BasicBlock* block : blocks) {
    for (Instruction& instruction : *block) {
      if (any_of(instruction.users(), is_elsewhere)) {
        frame.store(builder, &instruction, copies[&instruction]);
      }
    }
  }
}

void emit_join(const Task& task, IRBuilder<>& builder, Frame& frame) {
  Value* condition = frame.load(builder, task.branch->getCondition());
  for (PHINode& phi : task.join->phis()) {
    const int first = phi.getBasicBlockIndex(task.first_arms_end);
    Value* taken = frame.load(builder, phi.getIncomingValue(first));
    Value* passed = frame.load(builder, phi.getIncomingValue(1 - first));
    frame.store(builder, &phi, builder.CreateSelect(condition, taken, passed));
  }
}

Function* make_task_body(const Graph& graph, Function& source, Frame& frame, Twins& twins) {
  Function* body = make_body(source);
  IRBuilder<> builder(&body->getEntryBlock());
  auto* never = BasicBlock::Create(source.getContext(), "", body);
  SwitchInst* choice = builder.CreateSwitch(body->getArg(1), never);
  builder.SetInsertPoint(never);
  builder.CreateUnreachable();
  for (const auto& [number, task] : enumerate(graph.tasks)) {
    builder.SetInsertPoint(BasicBlock::Create(source.getContext(), "", body));
    choice->addCase(builder.getInt32(number), builder.GetInsertBlock());
    Value* arm = builder.getInt32(0);
    if (task.join) {
      emit_join(task, builder, frame);
    } else if (task.branch) {
      Value* condition = frame.load(builder, task.branch->getCondition());
      arm = builder.CreateZExt(builder.CreateNot(condition), arm->getType());
    } else {
      emit_pieces(task.pieces, builder, frame, twins);
    }
    builder.CreateRet(arm);
  }
  return body;
}

Constant* make_table(const Graph& graph, Module& module) {
  std::vector<uint64_t> words;
  for (const uint8_t number : graph.by_priority) {
    const Task& task = graph.tasks[number];
    const device::Task row{task.needs, number, task.core, task.control.branch, task.control.arm};
    append_range(words, std::bit_cast<std::array<uint64_t, sizeof row / sizeof(uint64_t)>>(row));
  }
  Constant* contents = ConstantDataArray::get(module.getContext(), words);
  return new GlobalVariable(module, contents->getType(), true, GlobalValue::PrivateLinkage,
                            contents, "tasks");
}

}  // namespace

Detour make_task_kernel(const Graph& graph, ArrayRef<Piece> chain, Twins& twins) {
  Function& source = *chain.front().first()->getParent();
  Detour detour{.launcher = make_launcher(source), .rejoin = chain.back().next()};
  Function* body = make_task_body(graph, source, detour.frame, twins);

  IRBuilder<> builder(&detour.launcher->getEntryBlock());
  using Kind = device::Site::Kind;
  const device::Site site{.kind = graph.has_branches() ? Kind::dynamic_tasks : Kind::static_tasks,
                          .most_groups = graph.cores};
  offer_launch(builder,
               {site, body, graph.tasks.front().place, builder.getInt32(graph.tasks.size()),
                builder.getInt32(0), builder.getInt32(0), make_table(graph, *source.getParent())});
  launch(builder);
  builder.CreateRet(builder.getTrue());

  // A loop's own detour may start at the chain's first instruction, and must come after this one.
  builder.SetInsertPoint(&chain.front().first()->front());
  detour.start = builder.CreateIntrinsic(Intrinsic::donothing, {});
  detour.is_worthwhile = builder.getTrue();
  // Or a recursion that was declined would offer each of its calls in turn.
  for (const Piece& piece : chain) {
    for (BasicBlock* block : piece.blocks) {
      for (Instruction& instruction : *block) {
        auto* call = dyn_cast<CallInst>(&instruction);
        if (call && !isa<IntrinsicInst>(call)) detour.calls_for_twins.push_back(call);
      }
    }
  }
  return detour;
}

}  // namespace smyle::compiler::parallelizer
