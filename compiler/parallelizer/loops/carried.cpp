#include "compiler/parallelizer/loops/carried.hpp"

namespace smyle::compiler::parallelizer {

using namespace llvm;

namespace {

// A NaN must lose, or the result would depend on where the parts begin.
std::optional<Operator> floating_extremum(const SelectInst& select, const Value* accumulator) {
  const auto* test = dyn_cast<FCmpInst>(select.getCondition());
  if (test == nullptr || !test->hasOneUse()) return std::nullopt;
  const bool keeps_if_true = select.getTrueValue() == accumulator;
  const Value* rival = keeps_if_true ? select.getFalseValue() : select.getTrueValue();
  CmpInst::Predicate beats = keeps_if_true ? test->getInversePredicate() : test->getPredicate();
  if (test->getOperand(0) == accumulator && test->getOperand(1) == rival) {
    beats = CmpInst::getSwappedPredicate(beats);
  } else if (test->getOperand(0) != rival || test->getOperand(1) != accumulator) {
    return std::nullopt;
  }
  if (beats != CmpInst::FCMP_OGT && beats != CmpInst::FCMP_OLT) return std::nullopt;
  return Operator{.beats = beats};
}

// The phi and all in the loop that depends on it, but for the tests of floating extrema.
std::optional<SetVector<Instruction*>> chain_of(PHINode& phi, const Loop& loop) {
  const Value* result = phi.getIncomingValueForBlock(loop.getLoopLatch());
  SetVector<Instruction*> chain;
  chain.insert(&phi);
  for (size_t index = 0; index < chain.size(); ++index) {
    Instruction* link = chain[index];
    for (User* each : link->users()) {
      auto* user = cast<Instruction>(each);
      if (!loop.contains(user)) {
        if (link != result) return std::nullopt;
      } else if (isa<FCmpInst>(user) && user->hasOneUse()) {
        const auto* select = dyn_cast<SelectInst>(user->user_back());
        if (!select || !operator_of(*select, link)) return std::nullopt;
      } else {
        chain.insert(user);
      }
    }
  }
  if (result == &phi || !is_contained(chain, result)) return std::nullopt;
  return chain;
}

// What one link does to the partial result. A link that only passes it on gives an empty operator.
std::optional<Operator> role_of(Instruction& link, const SetVector<Instruction*>& chain) {
  const auto is_link = [&](Value* value) { return chain.contains(dyn_cast<Instruction>(value)); };
  if (count_if(link.operand_values(), is_link) == 1) {
    const auto operation = operator_of(link, *find_if(link.operand_values(), is_link));
    if (operation) return operation;
  }
  if (!isa<PHINode, SelectInst, FreezeInst>(link)) return std::nullopt;
  if (const auto* select = dyn_cast<SelectInst>(&link)) {
    const auto* test = dyn_cast<FCmpInst>(select->getCondition());
    if (is_link(link.getOperand(0)) || (test && any_of(test->operands(), is_link))) {
      return std::nullopt;
    }
  }
  Operator role;
  for (Value* choice : drop_begin(link.operand_values(), isa<SelectInst>(link))) {
    if (is_link(choice)) continue;
    if (!isa<ConstantInt>(choice) || (role.flag && role.flag != choice)) return std::nullopt;
    role.flag = cast<ConstantInt>(choice);
  }
  return role;
}

std::optional<Carried::Reduction> as_reduction(PHINode& phi, const Loop& loop) {
  std::optional<SetVector<Instruction*>> chain = chain_of(phi, loop);
  if (!chain || phi.getType()->isVectorTy()) return std::nullopt;
  Operator operation;
  for (Instruction* link : drop_begin(*chain)) {
    if (isa<PHINode>(link) && link->getParent() == loop.getHeader()) return std::nullopt;
    const std::optional<Operator> role = role_of(*link, *chain);
    if (!role) return std::nullopt;
    if (role == Operator()) continue;
    if (operation != Operator() && operation != role) return std::nullopt;
    operation = *role;
  }
  if (operation == Operator()) return std::nullopt;
  return Carried::Reduction{&phi, operation, std::move(*chain)};
}

// `#pragma clang fp reassociate(on)` marks the operations that may be.
bool would_round_differently(const Carried::Reduction& reduction) {
  return any_of(reduction.chain, [](const Instruction* link) {
    return isa<BinaryOperator>(link) && isa<FPMathOperator>(link) && !link->hasAllowReassoc();
  });
}

}  // namespace

Value* Operator::neutral(Value* initial) const {
  return opcode == 0 ? initial : ConstantExpr::getBinOpIdentity(opcode, initial->getType());
}

Value* Operator::apply(IRBuilder<>& builder, Value* earlier, Value* later) const {
  if (opcode != 0) return builder.CreateBinOp(Instruction::BinaryOps(opcode), earlier, later);
  if (extremum != 0) return builder.CreateBinaryIntrinsic(extremum, earlier, later);
  Value* wins =
      flag ? builder.CreateICmpEQ(later, flag) : builder.CreateFCmp(beats, later, earlier);
  return builder.CreateSelect(wins, later, earlier);
}

std::optional<AtomicRMWInst::BinOp> Operator::as_atomic() const {
  static constexpr std::pair<Operator, AtomicRMWInst::BinOp> table[] = {
      {{.opcode = Instruction::Add}, AtomicRMWInst::Add},
      {{.opcode = Instruction::And}, AtomicRMWInst::And},
      {{.opcode = Instruction::Or}, AtomicRMWInst::Or},
      {{.opcode = Instruction::Xor}, AtomicRMWInst::Xor},
      {{.extremum = Intrinsic::smin}, AtomicRMWInst::Min},
      {{.extremum = Intrinsic::smax}, AtomicRMWInst::Max},
      {{.extremum = Intrinsic::umin}, AtomicRMWInst::UMin},
      {{.extremum = Intrinsic::umax}, AtomicRMWInst::UMax}};
  for (const auto& [operation, atomic] : table) {
    if (operation == *this) return atomic;
  }
  return std::nullopt;
}

std::optional<Operator> operator_of(const Instruction& instruction, const Value* accumulator) {
  if (count(instruction.operand_values(), accumulator) != 1) return std::nullopt;
  if (const auto* select = dyn_cast<SelectInst>(&instruction)) {
    return floating_extremum(*select, accumulator);
  }
  if (const auto* call = dyn_cast<MinMaxIntrinsic>(&instruction)) {
    return Operator{.extremum = call->getIntrinsicID()};
  }
  const unsigned opcode = instruction.getOpcode();
  if (Instruction::isCommutative(opcode)) return Operator{opcode};
  if (instruction.getOperand(0) != accumulator) return std::nullopt;
  if (opcode == Instruction::Sub) return Operator{Instruction::Add};
  if (opcode == Instruction::FSub) return Operator{Instruction::FAdd};
  return std::nullopt;
}

Value* induction_at(IRBuilder<>& builder, Value* start, Value* step, Value* iterations) {
  Value* offset = builder.CreateMul(step, builder.CreateZExtOrTrunc(iterations, step->getType()));
  return start->getType()->isPointerTy() ? builder.CreatePtrAdd(start, offset)
                                         : builder.CreateAdd(start, offset);
}

Carried carried_by(const Loop& loop, ScalarEvolution& evolution, bool reorder_sums) {
  Carried carried;
  for (PHINode& phi : loop.getHeader()->phis()) {
    const auto* recurrence = evolution.isSCEVable(phi.getType())
                                 ? dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(&phi))
                                 : nullptr;
    if (recurrence && recurrence->getLoop() == &loop && recurrence->isAffine() &&
        is_known_before(recurrence->getOperand(1), loop, evolution)) {
      carried.inductions.push_back({&phi, recurrence->getOperand(1)});
      continue;
    }
    std::optional<Carried::Reduction> reduction = as_reduction(phi, loop);
    if (reduction && (reorder_sums || !would_round_differently(*reduction))) {
      carried.reductions.push_back(std::move(*reduction));
      continue;
    }
    carried.recurrences.push_back(&phi);
    if (reduction) carried.ordered_sums.push_back(&phi);
  }
  return carried;
}

}  // namespace smyle::compiler::parallelizer
