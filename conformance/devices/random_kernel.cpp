#include "conformance/devices/random_kernel.hpp"

#include "conformance/devices/random_expression.hpp"

namespace smyle::conformance {
namespace {

using std::string;
using std::to_string;

constexpr int deepest_block = 3;

// Where a statement stands.
struct Place {
  int depth = 0;
  bool is_uniform = true;  // Every work-item that has not returned gets here together.
  bool may_leave_loop = false;
  bool in_group_loop = false;  // Which the work-items may leave only together.
};

class Generator {
 public:
  explicit Generator(uint32_t seed) : dice_(seed), make_(dice_) {}

  RandomKernel generate() {
    has_groups_ = dice_.percent(55);
    has_returns_ = dice_.percent(40);
    make_.has_array = dice_.percent(50);
    total_update_ = dice_.word({"add", "add", "sub", "xor", "or", "and", "min", "max"});
    if (dice_.percent(25)) make_.usual_lanes = dice_.pick({2, 4, 4, 8});
    choose_range();
    declare();
    for (budget_ = 8 + int(dice_.below(22)); budget_ > 0;) statement({});
    conclude();
    return kernel_;
  }

 private:
  void choose_range() {
    using Sizes = std::vector<size_t>;
    kernel_.local = dice_.pick<Sizes>({{64},
                                       {32},
                                       {128},
                                       {16},
                                       {48},
                                       {37},
                                       {5},
                                       {1},
                                       {8, 8},
                                       {16, 4},
                                       {4, 16},
                                       {2, 3, 8},
                                       {32, 4},
                                       {33, 2},
                                       {3, 7},
                                       {1, 24},
                                       {8, 2, 4}});
    const bool is_ragged = dice_.percent(20);
    const bool has_offset = dice_.percent(25);
    if (is_ragged) kernel_.options = "-cl-std=CL3.0";
    size_t room = plane_words;
    for (const size_t size : kernel_.local) room /= size;
    for (const size_t size : kernel_.local) {
      const size_t groups = 1 + dice_.below(std::min<size_t>(room, 4));
      room /= groups;
      kernel_.global.push_back(size * groups - (is_ragged ? dice_.below(size) : 0));
      kernel_.offset.push_back(has_offset ? dice_.below(50) : 0);
    }
  }

  void declare_variable(const Variable& variable, const string& value) {
    kernel_.head += fill("  $0 $1 = $2;\n", {variable.type.name(), variable.name, value});
  }

  void declare_counter(const string& name, bool is_uniform, const string& value) {
    declare_variable(make_.counters.emplace_back(name, ValueType{"int"}, is_uniform), value);
  }

  string required_size() {
    if (!kernel_.options.empty() || !dice_.percent(25)) return "";
    auto sizes = kernel_.local;
    sizes.resize(3, 1);
    return fill("__attribute__((reqd_work_group_size($0, $1, $2)))\n",
                {to_string(sizes[0]), to_string(sizes[1]), to_string(sizes[2])});
  }

  // Any dimension may be the one in which it counts fastest.
  string linear_id() {
    const size_t dimensions = kernel_.global.size();
    const size_t fastest = dice_.percent(50) ? 0 : dice_.below(dimensions);
    string id = "0";
    for (size_t place = dimensions; place-- > 0;) {
      id = fill("($0) * (int)get_global_size($1) + ID($1)",
                {id, to_string((fastest + place) % dimensions)});
    }
    return id;
  }

  void declare() {
    kernel_.head =
        "#define PLAIN(x) ((x) == (x) ? (x) : 0.0f)\n"
        "#define ID(d) (int)(get_global_id(d) - get_global_offset(d))\n"
        "#define MEET barrier(CLK_LOCAL_MEM_FENCE)\n" +
        required_size() +
        "kernel void random(global const uint* table, global uint* planes, global uint* others,\n"
        "                   global uchar* records, global uint* totals, int n, uint salt, "
        "float scale) {\n";
    make_.counters.push_back({"n", {"int"}, true});
    declare_counter("x", false, "ID(0)");
    if (kernel_.global.size() > 1) declare_counter("y", false, "ID(1)");
    declare_counter("id", false, linear_id());
    kernel_.head += "  int items = get_global_size(0) * get_global_size(1) * get_global_size(2);\n";
    if (has_groups_) declare_group();
    kernel_.head += "  uint own[6] = {salt, id, 2, table[x], 4, 5};\n";
    make_.variables = {{"salt", uint_type, true}, {"scale", {"float"}, true}};
    for (int i = 0; i < 8; ++i) {
      make_.uniform_only = i < 2;
      const ValueType type = i % 3 == 0 && make_.usual_lanes == 1 ? uint_type : make_.any_type();
      const Variable variable{"v" + to_string(i), type, make_.uniform_only};
      declare_variable(variable, make_.value(type, 1));
      make_.variables.push_back(variable);
    }
  }

  void declare_group() {
    declare_counter("group", true, "get_group_id(0)");
    declare_counter("size", true, "get_local_size(0) * get_local_size(1) * get_local_size(2)");
    declare_counter("lid", false,
                    kernel_.local.size() == 1
                        ? "get_local_id(0)"
                        : "(get_local_id(2) * get_local_size(1) + get_local_id(1)) * "
                          "get_local_size(0) + get_local_id(0)");
    kernel_.head +=
        "  local uint tile[256];\n  tile[lid] = id;\n  tile[size + lid] = 1;\n  MEET;\n";
  }

  void conclude() {
    kernel_.tail = fill("  uint sum = own[$0];\n", {make_.own_index()});
    for (const auto& [name, type, is_uniform] : make_.variables) {
      for (int lane = 0; lane < type.lanes; ++lane) {
        string part = type.lanes == 1 ? name : name + ".s" + to_string(lane);
        if (type.is_real()) {
          part =
              fill(type.element == "float" ? "as_uint(PLAIN($0))" : "as_ulong(PLAIN($0))", {part});
        }
        kernel_.tail += fill("  sum = sum * 31 + (uint)((ulong)$0 ^ (ulong)$0 >> 32);\n", {part});
      }
    }
    kernel_.tail += "  planes[id] ^= sum;\n}\n";
  }

  void line(const Place& place, std::string_view pattern,
            std::initializer_list<string> parts = {}) {
    kernel_.body.push_back(string(2 * place.depth + 2, ' ') + fill(pattern, parts));
  }

  // Uniform variables are v0 and v1, which only uniform statements assign.
  const Variable& target() { return make_.variables[4 + dice_.below(6)]; }
  string word() { return make_.value(uint_type); }

  // A value that is never a NaN, whose bits would differ.
  string plain(const ValueType& type) {
    return fill(type.is_real() ? "PLAIN($0)" : "$0", {make_.value(type, 1)});
  }

  string uniformly(auto make) {
    make_.uniform_only = true;
    string text = make();
    make_.uniform_only = false;
    return text;
  }

  string absorb(const string& value) {
    const Variable& variable = target();
    return fill(variable.type.is_real() ? "$0 += $1;" : "$0 ^= $1;",
                {variable.name, convert(value, uint_type, variable.type)});
  }

  void assign(const Place& place) {
    if (place.is_uniform && dice_.percent(20)) {
      const Variable& variable = make_.variables[2 + dice_.below(2)];
      return line(place, "$0 = $1;",
                  {variable.name, uniformly([&] { return make_.value(variable.type); })});
    }
    const auto& [name, type, is_uniform] = target();
    if (type.lanes > 1 && dice_.percent(30)) {
      return line(place, "$0.s$1 = $2;",
                  {name, to_string(dice_.below(type.lanes)), make_.value({type.element})});
    }
    const string operation = dice_.percent(40) ? "" : type.is_real() ? "+" : "^";
    line(place, "$0 $1= $2;", {name, operation, make_.value(type)});
  }

  // A word that only this work-item touches.
  string plane_word() {
    const string plane = dice_.percent(70) ? to_string(dice_.below(3)) : make_.below("3");
    return fill("$0[$1 * 512 + id]", {dice_.word({"planes", "others"}), plane});
  }

  // Each type has a part of the records to itself, so that no two types name the same bytes.
  void store_record(const Place& place) {
    static const std::vector<std::pair<string, int>> parts{
        {"uchar", 0}, {"ushort", 8}, {"uint", 24}, {"float", 56}, {"ulong", 88}};
    const size_t part = dice_.below(parts.size());
    const auto& [element, start] = parts[part];
    const string pointer = fill("((global $0*)(records + 512 * $1))", {element, to_string(start)});
    // The stride is fixed for each part, and so is whose words they are.
    const int stride = 1 + int((part + kernel_.global[0]) % 4);
    if (stride > 1 && (make_.usual_lanes > 1 || dice_.percent(40))) {
      return line(place, "vstore$0($1, id, $2);",
                  {to_string(stride), plain({element, stride}), pointer});
    }
    const string index =
        stride == 1 && part % 2 == 0 ? "items - 1 - id"
        : stride == 1                ? "id * 521 % items"
                      : fill("id * $0 + $1", {to_string(stride), to_string(dice_.below(stride))});
    line(place, "$0[$1] = $2;", {pointer, index, plain({element})});
  }

  void access(const Place& place) {
    switch (dice_.below(10)) {
      case 0:
      case 1:
        return line(place, "$0 $1= $2;", {plane_word(), dice_.word({"", "+", "^"}), word()});
      case 2:
        return line(place, absorb(plane_word()));
      case 3:
        return line(place, "own[$0] += $1;", {make_.own_index(), word()});
      case 4:
        return line(place, "atomic_$0(&totals[$1], $2);",
                    {total_update_, dice_.percent(30) ? "3" : make_.below("32"), word()});
      case 5:
        return line(place, absorb(fill("atomic_add(&$0, $1)", {plane_word(), word()})));
      case 6:
        return line(place, "for (int k = id; k < n + 700; k += items) planes[2048 + k] += $0 + k;",
                    {word()});
      case 7:
        return line(
            place, "for (int k = $0; k < n + 1500; k += items + 256) { $1 }",
            {dice_.word({"id", "x", "0"}), absorb(dice_.word({"table[k]", "table[k + x]"}))});
      default:
        return store_record(place);
    }
  }

  // Each of these leaves the tile free for the next.
  void exchange(const Place& place) {
    const string read =
        dice_.word({"tile[size - 1 - lid]", "tile[lid + 1]", "tile[0]", "tile[lid / 2]", ""});
    const string result = absorb(read.empty() ? fill("tile[$0]", {make_.below("size")}) : read);
    const char* pattern = dice_.pick({
        "tile[lid] = $0; MEET; $1 MEET;",
        "if ($2) tile[lid] = $0; MEET; $1 MEET;",
        "tile[2 * lid] = $0; if ($2) tile[2 * lid + 1] += 3; MEET; $1 MEET;",
        "if (lid == 0) tile[0] = $0; MEET; $1 MEET;",
        "if ($2) atomic_$3(&tile[$4], $0); MEET; $1 MEET;",
        "tile[lid] = $0; for (int s = 64; s > 0; s >>= 1) { MEET; "
        "if (lid < s && lid + s < size) tile[lid] += tile[lid + s]; } MEET; $1 MEET;",
        "tile[lid] = $0; for (int s = 1; s < size; s *= 2) { MEET; "
        "if (lid % (2 * s) == 0) tile[lid] ^= tile[lid + s]; } MEET; $1 MEET;",
        "for (int s = 1; s < size; s *= 2) { uint t = lid >= s ? tile[lid - s] : 0; MEET; "
        "tile[lid] += t; MEET; } $1 MEET;",
        "for (int k = lid; k < 2 * size - 1; k += size) tile[k] += table[k + n]; MEET; $1 MEET;",
    });
    line(place, pattern,
         {word(), result, make_.condition(), dice_.word({"add", "max", "xor"}),
          make_.below("size")});
  }

  void block(const Place& outer, Place inner, const string& opening, const string& closing = "}") {
    line(outer, opening);
    inner.depth = outer.depth + 1;
    for (uint32_t count = 1 + dice_.below(3); count > 0; --count) statement(inner);
    line(outer, closing);
  }

  void branch(const Place& place) {
    Place inner = place;
    const bool is_uniform = dice_.percent(30);
    inner.is_uniform &= is_uniform;
    const auto test = [&] { return make_.condition(); };
    const string condition = is_uniform ? uniformly(test) : test();
    if (dice_.percent(55)) return block(place, inner, fill("if $0 {", {condition}));
    const bool is_switch = !is_uniform && dice_.percent(30);
    block(place, inner,
          is_switch ? fill("switch ($0) { case 0: case 3: {", {make_.below("5")})
                    : fill("if $0 {", {condition}));
    kernel_.body.pop_back();
    if (!is_switch) return block(place, inner, "} else {");
    block(place, inner, dice_.word({"} break; case 1: {", "} case 2: {"}), "} default: ; }");
  }

  void loop(const Place& place) {
    const string name = "i" + to_string(place.depth);
    const bool has_uniform_count = dice_.percent(55);
    const auto count = [&] {
      return dice_.percent(25) ? to_string(1 + dice_.below(5))
             : dice_.percent(25) && !make_.uniform_only
                 ? "min(x / 8, 8)"
                 : "(int)(" + make_.below(place.depth == 0 ? "11" : "4") + ")";
    };
    const string bound = has_uniform_count ? uniformly(count) : count();
    const bool stays_uniform = place.is_uniform && has_uniform_count && dice_.percent(65);
    const char* pattern =
        dice_.pick({"for (int $0 = 0, end = $1; $0 < end; ++$0) {",
                    "for (int $0 = 0, end = $1; $0 < end; ++$0) {",
                    "for (int $0 = $1; $0 > 0; --$0) {", "for (int $0 = $1; $0 < 9; $0 += 2) {"});
    make_.counters.push_back({name, {"int"}, has_uniform_count});
    block(place,
          {.is_uniform = stays_uniform,
           .may_leave_loop = !stays_uniform,
           .in_group_loop = stays_uniform},
          fill(pattern, {name, bound}));
    make_.counters.pop_back();
  }

  void statement(const Place& place) {
    const bool may_nest = --budget_ > 0 && place.depth < deepest_block;
    if (has_groups_ && place.is_uniform && dice_.percent(22)) return exchange(place);
    if (place.may_leave_loop && dice_.percent(15)) {
      return line(place, "if $0 $1;", {make_.condition(), dice_.word({"break", "continue"})});
    }
    if (place.in_group_loop && place.is_uniform && dice_.percent(15)) {
      return line(
          place, "if $0 $1;",
          {uniformly([&] { return make_.condition(); }), dice_.word({"break", "continue"})});
    }
    if (has_returns_ && dice_.percent(6)) {
      const string test = dice_.percent(40) ? "id >= n" : make_.below("7") + " == 3";
      return line(place, "if ($0) { planes[id] += $1; return; }", {test, word()});
    }
    const uint32_t roll = dice_.below(100);
    if (roll < 18 && may_nest) return branch(place);
    if (roll < 36 && may_nest) return loop(place);
    dice_.percent(50) ? assign(place) : access(place);
  }

  Dice dice_;
  Expressions make_;
  RandomKernel kernel_;
  bool has_groups_ = false;
  bool has_returns_ = false;
  string total_update_;
  int budget_ = 0;
};

}  // namespace

string RandomKernel::source() const {
  string text = head;
  for (const string& line : body) text += line + "\n";
  return text + tail;
}

RandomKernel random_kernel(uint32_t seed) { return Generator(seed).generate(); }

}  // namespace smyle::conformance
