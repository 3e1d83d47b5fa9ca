// builtin-table ERRORS.tsv: prints docs/builtin-table.md, measuring each cost on the chip.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <utility>

#include "builtins/table/catalogue.hpp"

namespace smyle::builtins {
namespace {

constexpr std::string_view introduction = R"(# Table of built-ins

Made by `./dev build builtin-table`. [Built-ins](builtins.md) says how each figure is measured.

- A cell with two figures is for 32-bit / 64-bit operands. Geometric functions, `all`, `any` and the shuffles take vectors of four.
- Errors are in ULP, and 0 means exact or correctly rounded. "Absolute" and "by width" are bounds that the specification gives as a formula. Only the maths functions, `degrees` and `radians` have a measured error.
- Instructions and cycles are the means for one call on `smyleref-128`.
- ● marks a function that the SMYLE OpenCL paper lists as running in kernels, and ○ one that it lists for the host only.
)";

struct Errors {
  std::string allowed;
  std::vector<double> measured;  // Float first.
};

std::map<std::string, Errors> read_errors(const std::string& path) {
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line)) throw std::runtime_error("cannot read " + path);
  std::map<std::string, Errors> errors;
  while (std::getline(file, line)) {
    std::string name, type, allowed;
    double measured = 0;
    if (!(std::istringstream(line) >> name >> type >> allowed >> measured)) {
      throw std::runtime_error(fmt::format("{} has a line without an error: {}", path, line));
    }
    Errors& entry = errors[name == "sincos_cosine" ? "sincos" : name];
    const size_t column = type == "double" ? 1 : 0;
    entry.measured.resize(std::max(entry.measured.size(), column + 1));
    entry.measured[column] = std::max(entry.measured[column], measured);
    entry.allowed = allowed;
  }
  errors["lgamma_r"] = errors["lgamma"];  // lgamma returns what this does.
  return errors;
}

std::string cell(const std::vector<double>& figures, int decimals) {
  std::string text;
  for (const double figure : figures) {
    text += text.empty() ? "" : " / ";
    text += figure <= 0 ? "0" : fmt::format("{:.{}f}", figure, decimals);
  }
  return text;
}

std::vector<Call> calls_of(const Row& row) {
  if (row.wide_type.empty()) return {row.call};
  return {row.call, {row.wide_type, row.call.expression, row.call.low, row.call.high}};
}

void print_counts(const std::vector<Family>& families) {
  fmt::print("\n## The paper's six families\n\n");
  fmt::print("| Family | The paper's count of OpenCL 1.2's | ● and ○ | ● | In Smyle's kernels |\n");
  fmt::print("| --- | --: | --: | --: | --: |\n");
  for (const Family& family : families) {
    if (family.paper_count == 0) continue;
    const auto count = [&](Paper paper) {
      return std::ranges::count(family.rows, paper, &Row::paper);
    };
    fmt::print("| {} | {} | {} | {} | {} |\n", family.name, family.paper_count,
               count(Paper::Named) + count(Paper::RanInKernels), count(Paper::RanInKernels),
               family.rows.size());
  }
}

void print_row(const Row& row, const Errors& errors, const std::vector<Cost>& costs) {
  std::vector<double> instructions, cycles;
  for (const Cost& cost : costs) {
    instructions.push_back(cost.instructions);
    cycles.push_back(cost.cycles);
  }
  const char* mark = row.paper == Paper::RanInKernels ? "●" : row.paper == Paper::Named ? "○" : "";
  fmt::print("| `{}` | {} | {} | {} | {} | {} |\n", row.name, mark,
             row.allowed.empty() ? errors.allowed : row.allowed, cell(errors.measured, 2),
             cell(instructions, 0), cell(cycles, 0));
}

void print_page(const std::string& errors_path) {
  std::map<std::string, Errors> errors = read_errors(errors_path);
  const std::vector<Family> families = catalogue();
  std::vector<Call> calls;
  for (const Family& family : families) {
    for (const Row& row : family.rows) {
      if (row.allowed.empty() && !errors.contains(row.name)) {
        throw std::runtime_error(fmt::format("{} has no line for {}", errors_path, row.name));
      }
      std::ranges::copy(calls_of(row), std::back_inserter(calls));
    }
  }
  const std::vector<Cost> costs = measure_costs(calls);

  fmt::print("{}", introduction);
  print_counts(families);
  auto next = costs.begin();
  for (const Family& family : families) {
    fmt::print("\n## {}\n\n", family.name);
    fmt::print("| Function | Paper | Allowed error | Measured error | Instructions | Cycles |\n");
    fmt::print("| --- | :-: | --: | --: | --: | --: |\n");
    for (const Row& row : family.rows) {
      const auto first = std::exchange(next, next + std::ssize(calls_of(row)));
      print_row(row, errors[row.name], {first, next});
    }
  }
}

}  // namespace
}  // namespace smyle::builtins

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("give one argument, the file that math-errors printed");
  smyle::builtins::print_page(argv[1]);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "builtin-table: {}\n", error.what());
  return 1;
}
