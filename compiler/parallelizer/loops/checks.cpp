// Turns what a plan assumes into code for its launcher.
#include "compiler/parallelizer/loops/plan.hpp"
#include "compiler/parallelizer/source.hpp"

namespace smyle::compiler::parallelizer {

using namespace llvm;

namespace {

constexpr uint32_t most_scratch_bytes = 256 << 10;

// Computes isl's expressions in 64 bits, and refuses any that might need more.
class Evaluator {
 public:
  Evaluator(Nest& nest, IRBuilder<>& builder, Frame& frame)
      : nest_(nest), builder_(builder), frame_(frame) {}

  Value* holds(const isl::set& parameters) {
    const isl::set simple = parameters.gist(nest_.facts()).coalesce();
    if (simple.is_empty()) return builder_.getFalse();
    return truth(evaluate(build_for(simple.space()).expr_from(simple)));
  }

  // The value's lower word. It is arbitrary where the value is not defined.
  Value* word(const isl::pw_aff& value) {
    if (value.domain().is_empty()) return builder_.getInt32(0);
    const Number number = evaluate(build_for(value.domain().space()).expr_from(value));
    return builder_.CreateTrunc(number.value, builder_.getInt32Ty());
  }

 private:
  struct Number {
    Value* value;
    unsigned bits;  // Of its magnitude, at most.
  };

  static isl::ast_build build_for(const isl::space& parameters) {
    return isl::ast_build::from_context(parameters.universe_set());
  }

  Value* truth(Number number) { return builder_.CreateIsNotNull(number.value); }
  Number number_from(Value* truth) {
    return {builder_.CreateZExt(truth, builder_.getInt64Ty()), 1};
  }

  static Number checked(Value* value, unsigned bits) {
    if (bits > 62) throw Obstacle("its run-time checks would need more than 64 bits");
    return {value, bits};
  }

  Number evaluate(const isl::ast_expr& expression) {
    if (expression.isa<isl::ast_expr_id>()) {
      const SCEV* parameter = nest_.parameter_named(expression.as<isl::ast_expr_id>().id());
      Value*& value = parameters_[parameter];
      if (value == nullptr) {
        value = frame_.load(builder_,
                            compute_before(parameter, nest_.loop(), nest_.analyses().evolution));
      }
      return {builder_.CreateSExt(value, builder_.getInt64Ty()), 32};
    }
    if (expression.isa<isl::ast_expr_int>()) {
      const isl::val value = expression.as<isl::ast_expr_int>().val();
      if (value.abs().gt(INT64_MAX / 4)) return checked(nullptr, 64);
      return {builder_.getInt64(value.num_si()),
              unsigned(std::bit_width(uint64_t(std::abs(value.num_si()))))};
    }
    const auto operation = expression.as<isl::ast_expr_op>();
    const isl_ast_expr_op_type type = isl_ast_expr_op_get_type(operation.get());
    Number result = evaluate(operation.arg(0));
    if (type == isl_ast_expr_op_minus) return {builder_.CreateNeg(result.value), result.bits};
    if (type == isl_ast_expr_op_cond || type == isl_ast_expr_op_select) {
      const Number first = evaluate(operation.arg(1));
      const Number second = evaluate(operation.arg(2));
      return {builder_.CreateSelect(truth(result), first.value, second.value),
              std::max(first.bits, second.bits)};
    }
    for (unsigned index = 1; index < operation.n_arg(); ++index) {
      result = combine(type, result, evaluate(operation.arg(index)));
    }
    return result;
  }

  // isl divides only by positive constants.
  Number combine(isl_ast_expr_op_type type, Number first, Number second) {
    Value* left = first.value;
    Value* right = second.value;
    const unsigned bits = std::max(first.bits, second.bits);
    switch (type) {
      case isl_ast_expr_op_and:
      case isl_ast_expr_op_and_then:
        return number_from(builder_.CreateAnd(truth(first), truth(second)));
      case isl_ast_expr_op_or:
      case isl_ast_expr_op_or_else:
        return number_from(builder_.CreateOr(truth(first), truth(second)));
      case isl_ast_expr_op_eq:
        return number_from(builder_.CreateICmpEQ(left, right));
      case isl_ast_expr_op_le:
        return number_from(builder_.CreateICmpSLE(left, right));
      case isl_ast_expr_op_lt:
        return number_from(builder_.CreateICmpSLT(left, right));
      case isl_ast_expr_op_ge:
        return number_from(builder_.CreateICmpSGE(left, right));
      case isl_ast_expr_op_gt:
        return number_from(builder_.CreateICmpSGT(left, right));
      case isl_ast_expr_op_max:
        return {builder_.CreateSelect(builder_.CreateICmpSGT(left, right), left, right), bits};
      case isl_ast_expr_op_min:
        return {builder_.CreateSelect(builder_.CreateICmpSLT(left, right), left, right), bits};
      case isl_ast_expr_op_add:
        return checked(builder_.CreateAdd(left, right), bits + 1);
      case isl_ast_expr_op_sub:
        return checked(builder_.CreateSub(left, right), bits + 1);
      case isl_ast_expr_op_mul:
        return checked(builder_.CreateMul(left, right), first.bits + second.bits);
      case isl_ast_expr_op_div:
      case isl_ast_expr_op_pdiv_q:
        return {builder_.CreateSDiv(left, right), bits};
      case isl_ast_expr_op_pdiv_r:
      case isl_ast_expr_op_zdiv_r:
        return {builder_.CreateSRem(left, right), bits};
      case isl_ast_expr_op_fdiv_q: {
        const Number is_high = number_from(builder_.CreateIsNeg(builder_.CreateSRem(left, right)));
        return {builder_.CreateSub(builder_.CreateSDiv(left, right), is_high.value), bits};
      }
      default:
        throw Obstacle("its run-time checks need an operation that is not known");
    }
  }

  Nest& nest_;
  IRBuilder<>& builder_;
  Frame& frame_;
  DenseMap<const SCEV*, Value*> parameters_;
};

class Checker {
 public:
  Checker(Nest& nest, IRBuilder<>& builder, Frame& frame)
      : evaluator_(nest, builder, frame),
        builder_(builder),
        frame_(frame),
        passes_(builder.CreateNot(evaluator_.holds(nest.excluded()))) {}

  struct Span {
    Value* start;
    Value* bytes;
  };

  // Also requires the array to fit in memory, or two of its subscripts could mean one address.
  Span span_of(const Array& array) {
    if (const auto known = spans_.find(&array); known != spans_.end()) return known->second;
    Value* offset = evaluator_.word(array.extent->lowest);
    Value* bytes = builder_.CreateSub(evaluator_.word(array.extent->highest), offset);
    bytes = builder_.CreateAdd(bytes, builder_.getInt32(1));
    for (const isl::pw_aff& each : array.extent->strides) {
      Value* stride = evaluator_.word(each);
      offset = builder_.CreateMul(offset, stride);
      Value* product = builder_.CreateMul(builder_.CreateZExt(bytes, builder_.getInt64Ty()),
                                          builder_.CreateZExt(stride, builder_.getInt64Ty()));
      add(builder_.CreateICmpULE(product, builder_.getInt64(UINT32_MAX)));
      bytes = builder_.CreateTrunc(product, builder_.getInt32Ty());
    }
    return spans_[&array] = {builder_.CreatePtrAdd(frame_.load(builder_, array.base), offset),
                             bytes};
  }

  void require_apart(const Array& first, const Array& second) {
    const Span left = span_of(first);
    const Span right = span_of(second);
    Value* gap = builder_.CreateSub(address_of(right.start), address_of(left.start));
    add(builder_.CreateICmpUGE(gap, left.bytes));
    add(builder_.CreateICmpUGE(builder_.CreateNeg(gap), right.bytes));
  }

  ScratchCells place_scratch(const Array& array) {
    const Span span = span_of(array);
    add(builder_.CreateICmpULE(span.bytes, builder_.getInt32(most_scratch_bytes)));
    const DataLayout& layout = builder_.GetInsertBlock()->getDataLayout();
    const ScratchCells cells{frame_.add_cell(builder_.getPtrTy(), layout),
                             frame_.add_cell(builder_.getInt32Ty(), layout)};
    Value* slack = builder_.CreateAnd(address_of(span.start), scratch_alignment - 1);
    builder_.CreateStore(builder_.CreatePtrAdd(span.start, builder_.CreateNeg(slack)),
                         Frame::address(builder_, cells.start));
    builder_.CreateStore(builder_.CreateAdd(span.bytes, slack),
                         Frame::address(builder_, cells.bytes));
    return cells;
  }

  Value* passes() const { return passes_; }

 private:
  Value* address_of(Value* pointer) {
    return builder_.CreatePtrToInt(pointer, builder_.getInt32Ty());
  }
  void add(Value* condition) { passes_ = builder_.CreateAnd(passes_, condition); }

  Evaluator evaluator_;
  IRBuilder<>& builder_;
  Frame& frame_;
  Value* passes_;
  DenseMap<const Array*, Span> spans_;
};

}  // namespace

Value* emit_checks(LoopPlan& plan, IRBuilder<>& builder, Frame& frame,
                   std::vector<ScratchCells>& scratch) {
  Checker checker(plan.nest, builder, frame);
  for (const Array& array : plan.arrays) {
    if (array.is_written && array.extent) checker.span_of(array);
  }
  for (const auto& [first, second] : plan.dependences.must_be_apart) {
    checker.require_apart(*first, *second);
  }
  for (const Array* array : plan.dependences.scratch) {
    scratch.push_back(checker.place_scratch(*array));
  }
  return checker.passes();
}

}  // namespace smyle::compiler::parallelizer
