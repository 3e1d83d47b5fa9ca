#include "conformance/builtins/by_component.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <random>

namespace smyle::conformance {
namespace {

constexpr size_t count = 480;           // Of values for each operand: a multiple of every width.
constexpr size_t column_words = count;  // A column has room for the widest type.

struct Column {
  const Case* test;
  int width;
};

// Every edge comes once, and the rest mixes edges with random bits.
std::vector<Value> values_of(const Type& type, std::mt19937_64& random) {
  const auto edges = type.edges();
  auto values = edges;
  while (values.size() < count) {
    const uint64_t bits = random();
    values.push_back(random() % 2 ? type.decode(&bits) : edges[bits % edges.size()]);
  }
  return values;
}

std::string source_of(const std::vector<Type>& types, const std::vector<Column>& columns) {
  std::string source = R"(
    #define vload(i, p) (p)[i]
    #define vstore(value, i, p) (p)[i] = (value)
    kernel void test(global const ulong* in, global ulong* out) {
      const size_t i = get_global_id(0);)";
  for (size_t index = 0; index < columns.size(); ++index) {
    const auto& [test, width] = columns[index];
    std::string block = fmt::format("\nif (i < {}) {{ ", count / width);
    for (size_t operand = 0; operand < types.size(); ++operand) {
      const bool is_half = types[operand].name == "half";
      block += fmt::format("{}$ {} = vload{}$(i, (global const {}*)(in + {})); ",
                           is_half ? "float" : types[operand].name, "abc"[operand],
                           is_half ? "_half" : "", types[operand].name, operand * column_words);
    }
    block += fmt::format("{}({}, i, (global {}*)(out + {})); }}", test->store, test->expression,
                         test->result.name, index * column_words);
    source += substitute(block, "$", width == 1 ? "" : std::to_string(width));
  }
  return source + "}";
}

bool agrees(const Case& test, Value actual, Value expected) {
  if (std::isnan(expected)) return std::isnan(actual);
  if (actual == expected)
    return !test.result.is_float() || std::signbit(actual) == std::signbit(expected);
  return test.allowed_ulp > 0 && std::isfinite(expected) &&
         std::fabs(actual - expected) <= test.allowed_ulp * test.result.spacing_at(expected);
}

auto* element(auto& words, size_t column, const Type& type, size_t index) {
  return reinterpret_cast<char*>(&words[column * column_words]) + index * type.bits / 8;
}

}  // namespace

void ByComponentTest::expect_all(const std::vector<Type>& types, const std::vector<Case>& cases) {
  std::mt19937_64 random(++turn_);  // NOLINT(bugprone-random-generator-seed)
  std::array<std::vector<Value>, 3> values;
  values.fill(std::vector<Value>(count));
  std::vector<uint64_t> input(types.size() * column_words);
  for (size_t operand = 0; operand < types.size(); ++operand) {
    values[operand] = values_of(types[operand], random);
    for (size_t i = 0; i < count; ++i)
      types[operand].encode(values[operand][i], element(input, operand, types[operand], i));
  }

  constexpr std::array vector_widths = {2, 3, 4, 8, 16};
  std::vector<Column> columns;
  for (size_t index = 0; index < cases.size(); ++index) {
    columns.push_back({&cases[index], 1});
    columns.push_back({&cases[index], vector_widths[(turn_ + index) % vector_widths.size()]});
  }
  const auto output = zeros<uint64_t>(columns.size() * column_words);
  run(kernel(source_of(types, columns)), {count}, buffer(input), output);

  auto results = read(output);
  for (size_t index = 0; index < columns.size(); ++index) {
    const auto& [test, width] = columns[index];
    for (size_t i = 0; i < count; ++i) {
      const Operands operands{values[0][i], values[1][i], values[2][i], width > 1};
      const Value actual = test->result.decode(element(results, index, test->result, i));
      const Value expected = test->expected(operands);
      if (agrees(*test, actual, expected)) continue;
      ADD_FAILURE() << fmt::format("{}({}) of {} x {} at a = {}, b = {}, c = {} is {}, not {}",
                                   test->store, test->expression, types[0].name, width, operands.a,
                                   operands.b, operands.c, actual, expected);
      break;
    }
  }
}

std::string substitute(std::string text, const std::string& mark, const std::string& replacement) {
  for (size_t at = text.find(mark); at != std::string::npos;
       at = text.find(mark, at + replacement.size()))
    text.replace(at, mark.size(), replacement);
  return text;
}

}  // namespace smyle::conformance
