// math-errors: measures the maths built-ins' worst errors, and prints them as errors.tsv has them.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <map>
#include <thread>

#include "builtins/math/accuracy/inputs.hpp"
#include "builtins/math/accuracy/sweep.hpp"

namespace smyle::builtins {
namespace {

struct Options {
  std::vector<std::string> names;
  unsigned threads = std::thread::hardware_concurrency();
  unsigned stride = 1;
  size_t samples = 200'000;
};

bool is_bounded(const Function& function) {
  return function.rule != Rule::Unspecified && function.rule != Rule::Native;
}

// Returns whether the function is within its bound.
bool report(const Function& function, const Worst& worst, const std::string& inputs) {
  const bool passed = worst.error <= function.allowed;
  fmt::print("{}\t{}\t{}\t{:.2f}\t{}\t{:a}\t{:a}{}\n", function.name, type_name(function.precision),
             is_bounded(function) ? fmt::format("{}", function.allowed) : "any",
             std::ceil(worst.error * 100) / 100, inputs, worst.input.x, worst.input.y,
             passed ? "" : "\tFAILED");
  std::fflush(stdout);
  return passed;
}

bool measure(const Options& options) {
  fmt::print("name\ttype\tallowed\tmeasured\tinputs\tworst x\tworst y\n");
  bool passed = true;
  std::map<std::pair<std::string_view, std::string_view>, std::vector<const Function*>> groups;
  for (const Function& function : functions()) {
    if (!options.names.empty() && std::ranges::count(options.names, function.name) == 0) continue;
    if (function.precision == Precision::Float && function.operands == Operands::X &&
        is_bounded(function)) {
      groups[{function.reference, function.exact ? function.name : ""}].push_back(&function);
      continue;
    }
    Worst worst = worst_of(function, edge_inputs(function));
    worst.consider(worst_of(function, random_inputs(function, options.samples, 2)));
    passed &= report(function, worst, std::to_string(options.samples));
  }
  const std::string swept = options.stride == 1 ? "all" : fmt::format("1/{}", options.stride);
  for (const auto& [key, group] : groups) {
    const std::vector<Worst> worst = sweep(group, options.threads, options.stride);
    for (size_t i = 0; i < group.size(); ++i) passed &= report(*group[i], worst[i], swept);
  }
  return passed;
}

}  // namespace
}  // namespace smyle::builtins

int main(int argc, char** argv) {
  using namespace smyle::builtins;
  std::vector<std::string> known;
  for (const Function& function : functions()) known.emplace_back(function.name);

  Options options;
  CLI::App app("Measures the maths built-ins' errors in ULP, and fails if one is past its bound.");
  app.option_defaults()->always_capture_default();
  app.add_option("names", options.names, "Functions to measure; by default, all")
      ->check(CLI::IsMember(known).description(""));
  app.add_option("--threads", options.threads, "Threads that sweep")->check(CLI::Range(1, 1024));
  app.add_option("--stride", options.stride, "Sweep one float in this many")
      ->check(CLI::Range(1, 1 << 20));
  app.add_option("--samples", options.samples, "Random inputs for a function that is not swept")
      ->check(CLI::Range(0, 100'000'000));
  CLI11_PARSE(app, argc, argv);
  return measure(options) ? 0 : 1;
}
