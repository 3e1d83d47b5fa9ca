#include "conformance/kernels/random_expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace smyle::conformance {

namespace {

using Word = uint32_t;

struct Operation {
  const char* form;
  Word (*apply)(Word, Word);
};

int32_t as_int(Word word) { return static_cast<int32_t>(word); }

// clang-format off
constexpr auto arithmetic = std::to_array<Operation>({
    {"({} + {})", [](Word a, Word b) { return a + b; }},
    {"({} - {})", [](Word a, Word b) { return a - b; }},
    {"({} * {})", [](Word a, Word b) { return a * b; }},
    {"({} ^ {})", [](Word a, Word b) { return a ^ b; }},
    {"({} & {})", [](Word a, Word b) { return a & b; }},
    {"({} >> {})", [](Word a, Word b) { return a >> b % 32; }},
    {"min({}, {})", [](Word a, Word b) { return std::min(a, b); }},
    {"(uint)max((int){}, (int){})", [](Word a, Word b) -> Word { return std::max(as_int(a), as_int(b)); }},
    {"({} % ({} | 1u))", [](Word a, Word b) { return a % (b | 1); }},
    {"({} / ({} | 16u))", [](Word a, Word b) { return a / (b | 16); }},
    {"(uint)((int){} / ((((int){} >> 8) & ~3) | 2))",
     [](Word a, Word b) -> Word { return as_int(a) / (((as_int(b) >> 8) & ~3) | 2); }},
    {"(uint)((ulong){} * {} >> 29)", [](Word a, Word b) -> Word { return uint64_t{a} * b >> 29; }},
    {"rotate({}, {})", [](Word a, Word b) { return std::rotl(a, as_int(b % 32)); }},
    {"(uint)convert_int_sat((float)(int){} * (float)(uchar){})",
     [](Word a, Word b) -> Word {
       const double product = static_cast<float>(as_int(a)) * static_cast<float>(b % 256);
       return static_cast<int32_t>(std::clamp<double>(product, INT32_MIN, INT32_MAX));
     }},
});

constexpr auto comparisons = std::to_array<Operation>({
    {"(uint)({} < {})", [](Word a, Word b) -> Word { return a < b; }},
    {"(uint)({} >= {})", [](Word a, Word b) -> Word { return a >= b; }},
    {"(uint)((int){} > (int){})", [](Word a, Word b) -> Word { return as_int(a) > as_int(b); }},
    {"(uint)((int){} <= (int){})", [](Word a, Word b) -> Word { return as_int(a) <= as_int(b); }},
    {"(uint)({} != {})", [](Word a, Word b) -> Word { return a != b; }},
    {"(uint)({} % 4 == {} % 4)", [](Word a, Word b) -> Word { return a % 4 == b % 4; }},
    {"(uint)({} && {})", [](Word a, Word b) -> Word { return a && b; }},
    {"(uint)({} || {})", [](Word a, Word b) -> Word { return a || b; }},
});
// clang-format on
constexpr size_t logical_count = 2;  // The last comparisons.

Expression combine(Operation operation, const Expression& a, const Expression& b) {
  return {fmt::format(fmt::runtime(operation.form), a.text, b.text),
          [operation, a = a.value, b = b.value](const ModelItem& item) {
            return operation.apply(a(item), b(item));
          }};
}

Expression constant(Word value) {
  return {fmt::format("{}u", value), [value](const ModelItem&) { return value; }};
}

Expression variable(int name) {
  return {ModelItem::names.at(name),
          [name](const ModelItem& item) { return item.values.at(name); }};
}

}  // namespace

Expression RandomExpressions::leaf(bool uniform) {
  const int loops = uniform ? group_loops : open_loops;
  switch (below(uniform ? 4 : 9)) {
    case 0:
      return constant(below(4) == 0 ? random_() : below(40));
    case 1:
      return {"n", [](const ModelItem& item) { return item.launch->n; }};
    case 2:
      if (loops > 0) return variable(ModelItem::i0 + below(loops));
      [[fallthrough]];
    case 3:
      return variable(ModelItem::u0 + below(2));
    default:
      return variable(below(ModelItem::u0));
  }
}

// An index that moves regularly with an id, and stays within the input's first quarter.
Expression RandomExpressions::strided() {
  const auto [add, subtract, multiply] = std::tuple(arithmetic[0], arithmetic[1], arithmetic[2]);
  const auto id = variable(below(3) == 0 ? ModelItem::lx : ModelItem::x);
  const auto offset = open_loops > 0 && below(2) == 0 ? variable(ModelItem::i0 + below(open_loops))
                                                      : variable(ModelItem::y);
  const auto step = constant(std::array{1, 1, 1, 2, 3, 4, 5}.at(below(7)));
  const auto distance = combine(add, combine(multiply, id, step), offset);
  if (below(8) == 0) return combine(arithmetic[3], combine(add, id, offset), constant(below(8)));
  return below(5) == 0 ? combine(subtract, constant(1000), distance) : distance;
}

Expression RandomExpressions::index(bool uniform, int depth) {
  const auto [bit_and, minimum] = std::pair(arithmetic[4], arithmetic[6]);
  switch (uniform ? 0 : below(5)) {
    case 0:
      return combine(bit_and, any(uniform, depth - 1), constant(511));
    case 1: {
      const auto operation = arithmetic.at(below(arithmetic.size()));
      const auto regular = strided();
      return combine(minimum, combine(operation, regular, leaf(true)), constant(1000));
    }
    default:
      return strided();
  }
}

Expression RandomExpressions::load(bool uniform, int depth) {
  const auto at = index(uniform, depth);
  const auto read = [&](const char* form, Word (*get)(const std::vector<Word>&, Word)) {
    return Expression{
        fmt::format(fmt::runtime(form), at.text),
        [get, at = at.value](const ModelItem& item) { return get(item.launch->input, at(item)); }};
  };
  switch (below(6)) {
    case 0:
      return read("(uint)((global const uchar*)in)[{}]",
                  [](auto& in, Word i) -> Word { return (in.at(i / 4) >> i % 4 * 8) % 256; });
    case 1:
      return read("fold(((global const uint4*)in)[{}])", [](auto& in, Word i) -> Word {
        return in.at(4 * i) + (in.at(4 * i + 1) ^ (in.at(4 * i + 2) - in.at(4 * i + 3)));
      });
    case 2:
      return read("(in[{0} + 1] - in[{0}])",
                  [](auto& in, Word i) -> Word { return in.at(i + 1) - in.at(i); });
    default:
      return read("in[(int){}]", [](auto& in, Word i) -> Word { return in.at(i); });
  }
}

Expression RandomExpressions::any(bool uniform, int depth) {
  const Word choice = depth <= 0 ? 0 : below(8);
  if (choice == 0) return leaf(uniform);
  if (choice <= 2) return load(uniform, depth);
  const auto a = any(uniform, depth - 1);
  if (choice == 3 && !uniform) {
    return {fmt::format("array[{} % 8]", a.text),
            [at = a.value](const ModelItem& item) { return item.array.at(at(item) % 8); }};
  }
  const auto b = any(uniform || below(3) == 0, depth - 1);
  return combine(arithmetic.at(below(arithmetic.size())), a, b);
}

Expression RandomExpressions::condition(bool uniform) {
  const size_t choice = below(comparisons.size());
  const bool is_logical = choice >= comparisons.size() - logical_count;
  const bool tests_id = !uniform && below(2) == 0;
  Expression a = is_logical ? condition(uniform)
                 : tests_id ? variable(below(ModelItem::v0))
                            : any(uniform, 1);
  if (!is_logical && tests_id && below(2) == 0) a = combine(arithmetic[1], a, constant(below(12)));
  const auto b = is_logical ? condition(uniform) : any(uniform || tests_id, tests_id ? 0 : 1);
  return combine(comparisons.at(choice), a, b);
}

}  // namespace smyle::conformance
