#include "compiler/vectoriser/lead_axis.hpp"

#include <cmath>

#include "compiler/lead_axis.hpp"
#include "compiler/passes/address_spaces.hpp"
#include "compiler/passes/instructions.hpp"
#include "compiler/vectoriser/motion.hpp"
#include "compiler/vectoriser/widen.hpp"

namespace smyle::compiler {

using namespace llvm;

namespace {

// What the accesses would cost beyond consecutive ones, if neighbours along the axis ran together.
// Infinite if the axis is too short, or moves nothing but by leaps.
double scatter_along(unsigned axis, const WorkItem& item, const LoopInfo& loops) {
  constexpr int64_t line_bytes = 64;
  const unsigned size = item.known_size(axis);
  const Argument& id = *item.function->getArg(parameter::local_id + axis);
  if ((size != 0 && size < fewest_lanes) || id.use_empty()) return INFINITY;
  const Motion motion = motion_by_item(id);
  double cost = 0;
  bool walks = axis == 0;
  for (auto& access : instructions(*item.function)) {
    const Value* address = accessed_address(access);
    if (!address || address->getType()->getPointerAddressSpace() == private_space) continue;
    Type* type = isa<StoreInst>(access) ? getLoadStoreType(&access) : access.getType();
    const int64_t element = access.getDataLayout().getTypeAllocSize(type);
    const int64_t step = std::abs(motion.lookup(address));
    walks |= step != 0 && step < std::max(line_bytes, 2 * element);
    if (step <= element) continue;
    cost += (step < line_bytes ? 1 : 4) * std::pow(8.0, loops.getLoopDepth(access.getParent()));
  }
  return walks ? cost : INFINITY;
}

void trade_parameters(WorkItem& item, unsigned one, unsigned other) {
  Function& function = *item.function;
  const auto uses = to_vector(make_pointer_range(function.getArg(one)->uses()));
  function.getArg(other)->replaceAllUsesWith(function.getArg(one));
  for (auto* use : uses) use->set(function.getArg(other));
  const AttributeList attributes = function.getAttributes();
  for (const auto [to, from] : {std::pair(one, other), std::pair(other, one)}) {
    function.removeParamAttr(to, Attribute::Range);
    function.addParamAttrs(to, AttrBuilder(function.getContext(), attributes.getParamAttrs(from)));
  }
  std::swap(item.known[one], item.known[other]);
}

}  // namespace

void choose_lead_axis(WorkItem& item) {
  if (item.info.waits_on_others) return;  // Its items start in rising order.
  const DominatorTree dominators(*item.function);
  const LoopInfo loops(dominators);
  // Programs choose their groups for x, so another axis has to be much better.
  double least = scatter_along(0, item, loops) * 0.6;
  for (const unsigned axis : {1, 2}) {
    const double cost = least == 0 ? least : scatter_along(axis, item, loops);
    if (cost >= least) continue;
    least = cost;
    item.lead_axis = axis;
  }
  if (item.lead_axis == 0) return;
  for (unsigned first = 0; first < parameter::dimensions; first += 3) {
    trade_parameters(item, first, first + item.lead_axis);
  }
  Type* byte = Type::getInt8Ty(item.function->getContext());
  auto* note =
      item.function->getParent()->getOrInsertGlobal(lead_axis_symbol(item.info.symbol), byte);
  note->setInitializer(ConstantInt::get(byte, item.lead_axis));
  note->setConstant(true);
}

}  // namespace smyle::compiler
