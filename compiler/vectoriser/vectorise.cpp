#include "compiler/vectoriser/vectorise.hpp"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/passes/group_memory.hpp"
#include "compiler/vectoriser/addresses.hpp"
#include "compiler/vectoriser/interchange.hpp"
#include "compiler/vectoriser/linearise.hpp"
#include "compiler/vectoriser/optimism.hpp"
#include "compiler/vectoriser/prepare.hpp"
#include "compiler/vectoriser/private_arrays.hpp"
#include "compiler/vectoriser/records.hpp"
#include "compiler/vectoriser/steady_turns.hpp"
#include "compiler/vectoriser/tiling.hpp"

namespace smyle::compiler {

using namespace llvm;

namespace {

constexpr uint64_t most_private_bytes = 64 << 10;  // Of one part. More would not stay in cache.

// A working copy of a function.
using Draft =
    std::unique_ptr<Function, decltype([](Function* draft) { draft->eraseFromParent(); })>;

Draft draft_of(Function& function) {
  ValueToValueMapTy copies;
  return Draft(CloneFunction(&function, copies));
}

class Vectoriser {
 public:
  Vectoriser(Region& region, WorkItem& item, Optimiser& optimiser, const TargetMachine& machine,
             unsigned vector_bits)
      : region_(region),
        item_(item),
        optimiser_(optimiser),
        target_(machine.getTargetTransformInfo(*region.function)),
        unit_{vector_bits != 0 ? vector_bits
                               : static_cast<unsigned>(target_.getRegisterBitWidth(
                                     TargetTransformInfo::RGK_FixedWidthVector)),
              target_.getNumberOfRegisters(target_.getRegisterClassForType(true))},
        group_{extent(0), extent(1)} {}

  Tile run() {
    if (group_[0] != 0 && group_[0] < fewest_lanes) throw Refusal("too few items in a row run it");
    const auto plain = draft_of(*region_.function);
    if (inline_remaining_calls(*plain)) optimiser_.simplify(*plain);
    if (const auto obstacle = obstacle_in(*plain)) throw Refusal(*obstacle);
    const double alone = scalar_cost(*plain, unit_);
    split_short_vectors(*plain, optimiser_);
    lanes_ = choose_lanes(*plain, unit_, group_);
    if (lanes_ < fewest_lanes) throw Refusal("the processor has no vector unit");
    if (stack_bytes(*plain) * lanes_ > most_private_bytes)
      throw Refusal("its private arrays are too large");
    const int64_t unrolled = unroll_row_walks(*plain, optimiser_, lanes_);
    split_addresses(*plain, item_.is_narrow);
    lay_out_private_arrays(*plain, lanes_);
    simplify_control_flow(*plain, optimiser_);

    const auto one_row = make_linear(*plain, false);
    const double together = vector_cost(*one_row, lanes_, unit_) / lanes_ / unrolled;
    const bool may_be_tried = allows_trial(*one_row);
    if (together > (may_be_tried ? 2 : 1) * alone) throw Refusal("scalar code is faster");

    // Groups that vary in size are mostly wide ones that leave a rest. The generic build has one
    // vector for a tile, which is quick to compile.
    constexpr GroupExtent usual_group{256, 4};
    GroupExtent room = group_[0] == 0 && item_.is_specialised ? usual_group : group_;
    // Each item that walks a row is a stream for the processor to prefetch, and it tracks few.
    if (unrolled > 1) room = {std::min(room[0], 2 * lanes_), 1};
    const Tile tile = choose_tile(*one_row, lanes_, unit_, room);
    const bool is_optimistic = tile.parts() > 1 && assume_usual_paths(*plain);
    if (is_optimistic) simplify_control_flow(*plain, optimiser_);
    const bool has_steady_turns = room[0] != 0 && split_steady_turns(*plain, lanes_);
    if (has_steady_turns) simplify_control_flow(*plain, optimiser_);
    // The costs are rough, and know nothing of the data.
    const bool is_doubtful =
        may_be_tried && (std::min(lanes_ / 2, 3U) * together > alone ||
                         (!has_steady_turns && has_stragglers(*one_row, lanes_)));
    const bool is_changed = tile.rows > 1 || is_optimistic || has_steady_turns;
    add_block(is_changed ? *make_linear(*plain, tile.rows > 1) : *one_row, tile);
    const bool leaves_remainder = region_.runs != decltype(region_.runs){} || group_[0] == 0 ||
                                  group_[0] % tile.columns() != 0 || group_[1] % tile.rows != 0;
    if (tile.parts() > 1 && (leaves_remainder || is_optimistic || is_doubtful))
      add_block(*one_row, {lanes_});
    connect_fallback(*region_.blocks.front().function, tile, *region_.blocks.back().function);
    if (room[0] >= 2 * tile.columns() && stack_bytes(*plain) == 0)
      order_loops(region_.blocks.front(), tile);
    region_.heeds_width = is_doubtful;
    if (is_doubtful && !std::exchange(item_.notes.heeds_width, true))
      item_.notes.likely_width = together > alone ? Width::item : Width::tile;
    return tile;
  }

 private:
  // A trial needs the code three times over, which a short step between barriers is not worth.
  bool allows_trial(Function& linear) const {
    constexpr unsigned short_step = 100;
    return item_.is_specialised &&
           (!item_.info.has_barriers || linear.getInstructionCount() > short_step ||
            !LoopInfo(DominatorTree(linear)).empty());
  }

  unsigned extent(unsigned axis) const {
    const auto fixed = region_.fixed_runs.at(axis);
    return fixed ? fixed->second : item_.known_size(axis);
  }

  Draft make_linear(Function& plain, bool has_rows) {
    auto linear = draft_of(plain);
    const std::array ids{0U, 1U};
    linearise(*linear, ArrayRef(ids).take_front(has_rows ? 2 : 1));
    optimiser_.run(*linear, "instsimplify,adce");
    combine_records(*linear, Shapes(*linear, lanes_, has_rows));
    optimiser_.run(*linear, "dce");
    return linear;
  }

  void add_block(Function& linear, Tile tile) {
    auto* function = widen(linear, tile, target_);
    optimiser_.run(*function, "adce,early-cse,simplifycfg");
    region_.blocks.push_back({function, tile.columns(), tile.rows});
  }

  void order_loops(Block& block, Tile tile) {
    optimiser_.run(*block.function, "loop-simplify");
    if (auto* span = interchange_loops(*block.function, tile)) {
      block.function = span;
      block.runs_span = true;
    }
  }

  Region& region_;
  WorkItem& item_;
  Optimiser& optimiser_;
  const TargetTransformInfo target_;
  const VectorUnit unit_;
  const GroupExtent group_;
  unsigned lanes_ = 0;
};

}  // namespace

std::string vectorise(Region& region, WorkItem& item, Optimiser& optimiser,
                      const TargetMachine& machine, unsigned vector_bits) try {
  const Tile tile = Vectoriser(region, item, optimiser, machine, vector_bits).run();
  return fmt::format("vectorised, {} by {} work-items at once, along {}{}{}", tile.columns(),
                     tile.rows, "xyz"[item.notes.lead_axis],
                     region.blocks.front().runs_span ? ", taking turns in a loop" : "",
                     region.heeds_width ? ", or fewer if that proves faster" : "");
} catch (const Refusal& refusal) {
  for (const auto& block : std::exchange(region.blocks, {})) block.function->eraseFromParent();
  return fmt::format("not vectorised, because {}", refusal.what());
}

}  // namespace smyle::compiler
