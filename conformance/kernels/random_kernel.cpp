#include "conformance/kernels/random_kernel.hpp"

#include <fmt/core.h>

#include <map>

#include "conformance/kernels/random_expressions.hpp"

namespace smyle::conformance {

namespace {

using Status = ModelItem::Status;
using Items = std::vector<ModelItem*>;  // The running items of one group that reach a statement.

struct Statement {
  std::string text;
  std::function<void(const Items&, std::vector<uint32_t>& tile)> run;
};

Statement for_each_item(std::string text, const std::function<void(ModelItem&)>& run) {
  return {std::move(text), [run](const Items& items, auto&) {
            for (auto* item : items) run(*item);
          }};
}

Items those(Items items, const std::function<bool(ModelItem&)>& wanted) {
  std::erase_if(items,
                [&](ModelItem* item) { return item->status != Status::running || !wanted(*item); });
  return items;
}

class Statements : public RandomExpressions {
 public:
  Statements(uint32_t seed, bool has_barriers)
      : RandomExpressions(seed), has_barriers_(has_barriers) {}

  // With `whole_group`, every item that has not returned gets here.
  Statement block(bool whole_group, int depth) {
    std::vector<Statement> list;
    std::string text;
    for (uint32_t count = 1 + below(3) + (depth == 0 ? 2 : 0); count > 0; --count) {
      text += list.emplace_back(statement(whole_group, depth)).text + "\n";
    }
    return {text, [list](const Items& items, auto& tile) {
              for (const auto& each : list)
                each.run(those(items, [](auto&) { return true; }), tile);
            }};
  }

 private:
  Statement statement(bool whole_group, int depth) {
    const uint32_t choice = below(depth < 3 ? 12 : 7);
    if (choice <= 1) return assign(ModelItem::v0 + below(3), any(false));
    if (choice == 2 && whole_group) return assign(ModelItem::u0 + below(2), any(true));
    if (choice <= 4) return store();
    if (choice == 5 && whole_group && has_barriers_) return exchange();
    if (choice <= 6) return jump(whole_group);
    if (choice == 7 && whole_group && has_barriers_) return exchange();
    return choice <= 9 ? branch(whole_group, depth) : loop(whole_group, depth);
  }

  static Statement assign(uint32_t name, const Expression& value) {
    return for_each_item(fmt::format("{0} = {0} * 3 + {1};", ModelItem::names.at(name), value.text),
                         [name, value = value.value](ModelItem& item) {
                           item.values.at(name) = item.values.at(name) * 3 + value(item);
                         });
  }

  // The output has a row of one word for each item, a row of pairs and a row of triples.
  Statement store() {
    const auto value = any(false);
    const uint32_t choice = below(5);
    if (choice < 3) {
      const uint32_t width = choice + 1;
      const uint32_t before = width * choice / 2;
      std::string text = fmt::format("{{ uint t = {};", value.text);
      for (uint32_t field = 0; field < width; ++field) {
        text += fmt::format(
            " out[{0} * items + {1} * id + {2}] = t + 5 * {3}[{0} * items + {1} * id + {2}];",
            before, width, field, below(2) == 0 ? "out" : "same_as_out");
      }
      return for_each_item(text + " }", [=, value = value.value](ModelItem& item) {
        auto& launch = *item.launch;
        const uint32_t start =
            before * launch.range[0] * launch.range[1] + width * item.values[ModelItem::id];
        for (uint32_t at = start; at < start + width; ++at) {
          launch.output.at(at) = value(item) + 5 * launch.output.at(at);
        }
      });
    }
    const auto index = any(below(2) == 0, 1);
    const char* form = choice == 3 ? "array[{} % 8] += {};" : "atomic_add(&counters[{} % 8], {});";
    return for_each_item(fmt::format(fmt::runtime(form), index.text, value.text),
                         [=, index = index.value, value = value.value](ModelItem& item) {
                           auto* words =
                               choice == 3 ? item.array.data() : item.launch->counters.data();
                           words[index(item) % 8] += value(item);
                         });
  }

  Statement exchange() {
    const auto guard = condition(false);
    const auto value = any(false, 1);
    const auto from = any(false, 1);
    return {fmt::format("if ({}) tile[ly * WIDTH + lx] = {};\nbarrier(CLK_LOCAL_MEM_FENCE);\n"
                        "v0 ^= tile[{} % (WIDTH * HEIGHT)];\nbarrier(CLK_LOCAL_MEM_FENCE);",
                        guard.text, value.text, from.text),
            [=](const Items& items, auto& tile) {
              for (auto* item : those(items, guard.value)) {
                const auto& values = item->values;
                tile.at(values[ModelItem::ly] * item->launch->group[0] + values[ModelItem::lx]) =
                    value.value(*item);
              }
              for (auto* item : items)
                item->values[ModelItem::v0] ^= tile.at(from.value(*item) % tile.size());
            }};
  }

  Statement jump(bool whole_group) {
    const bool in_group_loop = open_loops == group_loops;
    const bool may_leave_loop = open_loops > 0 && (whole_group || !in_group_loop);
    if (!may_leave_loop && below(3) != 0) return store();
    const uint32_t kind = may_leave_loop ? below(5) / 2 : 2;
    const auto guard = condition(kind != 2 && in_group_loop);
    const auto status = std::array{Status::continuing, Status::breaking, Status::returned}.at(kind);
    return for_each_item(
        fmt::format("if ({}) {};", guard.text, std::array{"continue", "break", "return"}.at(kind)),
        [status, guard = guard.value](ModelItem& item) {
          if (guard(item) != 0) item.status = status;
        });
  }

  Statement branch(bool whole_group, int depth) {
    const bool uniform = below(3) == 0;
    const auto guard = condition(uniform);
    const auto then = block(whole_group && uniform, depth + 1);
    const auto otherwise = below(2) == 0 ? block(whole_group && uniform, depth + 1)
                                         : for_each_item("", [](ModelItem&) {});
    return {fmt::format("if ({}) {{\n{}}} else {{\n{}}}", guard.text, then.text, otherwise.text),
            [=](const Items& items, auto& tile) {
              const auto others = those(items, std::not_fn(guard.value));
              then.run(those(items, guard.value), tile);
              otherwise.run(others, tile);
            }};
  }

  Statement loop(bool whole_group, int depth) {
    const bool uniform = below(3) != 0;
    const int together = whole_group && uniform && below(2) == 0 ? 1 : 0;
    const auto turns = any(uniform, 1);
    const int counter = ModelItem::i0 + open_loops++;
    group_loops += together;
    const auto body = block(together != 0, depth + 1);
    group_loops -= together;
    --open_loops;
    return {fmt::format("for (uint {0}_end = {1} % 7, {0} = 0; {0} < {0}_end; ++{0}) {{\n{2}}}",
                        ModelItem::names.at(counter), turns.text, body.text),
            [=](const Items& items, auto& tile) {
              std::map<const ModelItem*, uint32_t> ends;
              for (auto* item : items) ends[item] = turns.value(*item) % 7;
              for (uint32_t turn = 0; turn < 7; ++turn) {
                for (auto* item : items) item->values.at(counter) = turn;
                body.run(those(items, [&](auto& item) { return turn < ends[&item]; }), tile);
                resume(items, Status::continuing);
              }
              resume(items, Status::breaking);
            }};
  }

  static void resume(const Items& items, Status from) {
    for (auto* item : items) {
      if (item->status == from) item->status = Status::running;
    }
  }

  bool has_barriers_;
};

constexpr const char* frame = R"(
#define WIDTH {0}
#define HEIGHT {1}
uint fold(uint4 v) {{ return v.x + (v.y ^ (v.z - v.w)); }}
{2} kernel void f(global const uint* in, global uint* out, global uint* same_as_out,
                  global uint* counters, uint n) {{
uint x = get_global_id(0), y = get_global_id(1), lx = get_local_id(0), ly = get_local_id(1);
uint id = y * get_global_size(0) + x, items = get_global_size(0) * get_global_size(1);
uint v0 = x, v1 = y, v2 = 1, u0 = get_group_id(0), u1 = 2, array[8] = {{0}};
{3}
{4}
out[id] ^= v0 + 7 * v1 + 11 * v2 + 13 * u0 + 17 * u1 + array[id % 8];
}})";

void run_group(RandomLaunch& launch, const Statement& body, uint32_t left, uint32_t top) {
  const auto [width, height] = launch.group;
  std::vector<ModelItem> group(width * height, {.launch = &launch});
  Items items;
  for (auto& item : group) {
    const uint32_t lx = items.size() % width;
    const uint32_t ly = items.size() / width;
    const uint32_t x = left + lx;
    const uint32_t y = top + ly;
    item.values = {x, y, lx, ly, y * launch.range[0] + x, x, y, 1, left / width, 2};
    items.push_back(&item);
  }
  std::vector<uint32_t> tile(group.size());
  body.run(items, tile);
  for (const auto* item : those(items, [](auto&) { return true; })) {
    using enum ModelItem::Name;
    const auto& value = item->values;
    launch.output.at(value[id]) ^= value[v0] + 7 * value[v1] + 11 * value[v2] + 13 * value[u0] +
                                   17 * value[u1] + item->array.at(value[id] % 8);
  }
}

}  // namespace

RandomKernel::RandomKernel(uint32_t seed) {
  const bool has_barriers = seed % 2 == 0;
  Statements random(seed, has_barriers);
  launch.group = {std::array{4U, 8U, 13U, 16U, 32U, 40U, 64U}.at(random.below(7)),
                  1 + random.below(5)};
  launch.range = {launch.group[0] * 2, launch.group[1] * (1 + random.below(2))};
  launch.n = random.below(launch.range[0] + 1);
  launch.input.resize(RandomLaunch::input_words);
  for (auto& word : launch.input) word = random.below(random.below(2) == 0 ? 64 : UINT32_MAX);
  launch.output.assign(launch.range[0] * launch.range[1] * RandomLaunch::output_words_per_item, 1);
  launch.counters.resize(RandomLaunch::counter_words);

  const auto body = random.block(true, 0);
  source = fmt::format(
      frame, launch.group[0], launch.group[1],
      random.below(3) != 0 ? "__attribute__((reqd_work_group_size(WIDTH, HEIGHT, 1)))" : "",
      has_barriers ? "local uint tile[WIDTH * HEIGHT]; tile[ly * WIDTH + lx] = 0;" : "", body.text);
  model = [body](RandomLaunch& run) {
    for (uint32_t top = 0; top < run.range[1]; top += run.group[1]) {
      for (uint32_t left = 0; left < run.range[0]; left += run.group[0])
        run_group(run, body, left, top);
    }
  };
}

}  // namespace smyle::conformance
