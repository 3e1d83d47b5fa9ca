#include "conformance/runner/run.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "conformance/runner/journal.hpp"
#include "conformance/runner/processes.hpp"
#include "conformance/runner/suites.hpp"

namespace smyle::conformance {
namespace {

std::string journal_path(const Options& options) { return options.results + "/results.txt"; }

bool matches(const std::vector<std::string>& patterns, const std::string& name) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
  });
}

// What tells one way of running a test from another, so that neither is taken for the other.
std::string mode_of(const Options& options) {
  std::string mode;
  const auto add = [&](const std::string& word) { mode += mode.empty() ? word : " " + word; };
  for (const char* variable : {"OCL_ICD_VENDORS", "SMYLE_DEVICE", "SMYLE_CHIP", "SMYLE_SET",
                               "SMYLE_CORES", "CL_DEVICE_TYPE", "CL_WIMPY_MODE"})
    if (const char* value = getenv(variable)) add(fmt::format("{}={}", variable, value));
  std::ranges::for_each(options.arguments, add);
  return mode.empty() ? "default" : mode;
}

std::vector<Test> chosen_tests(Family family, const std::string& root,
                               const std::vector<std::string>& suites, const Options& options) {
  std::vector<Test> chosen;
  for (const auto& suite : suites) {
    const auto list = fmt::format("{}/{}.list", options.results, suite);
    for (Test& test :
         family == Family::cts ? cts_tests(root, suite, list) : piglit_tests(root, suite)) {
      if (!options.only.empty() && !matches(options.only, test.name)) continue;
      if (matches(options.except, test.name)) continue;
      test.command.insert(test.command.end(), options.arguments.begin(), options.arguments.end());
      chosen.push_back(std::move(test));
    }
  }
  if (chosen.empty()) throw std::runtime_error("--only and --except leave no test");
  return chosen;
}

}  // namespace

bool run_suites(Family family, const std::string& root, const std::vector<std::string>& suites,
                const Options& options) {
  const auto mode = mode_of(options);
  setenv("OCL_ICD_VENDORS", SMYLE_ICD_FOLDER, /*replace=*/0);
  const auto tests = chosen_tests(family, root, suites, options);
  std::filesystem::create_directories(options.results);
  Journal journal(journal_path(options));
  Processes processes(options.jobs, options.timeout_seconds);
  bool all_good = true;
  for (const Test& test : tests) {
    const Journal::Key key{test.suite, mode, test.name};
    const auto earlier = options.fresh ? std::nullopt : journal.find(key);
    if (earlier && (is_good(earlier->outcome) || !options.retry)) {
      all_good &= is_good(earlier->outcome);
      continue;
    }
    const auto log = fmt::format("{}/{}/{}.log", options.results, test.suite, test.name);
    processes.start(test, log, [&, key, log](Result result) {
      journal.record(key, result);
      all_good &= is_good(result.outcome);
      std::cout << fmt::format("{:7} {:7.1f} s  {}\n",
                               outcome_names[static_cast<size_t>(result.outcome)], result.seconds,
                               is_good(result.outcome) ? key.suite + " " + key.test : log)
                << std::flush;
    });
  }
  processes.finish();
  std::cout << '\n' << journal.table();
  return all_good;
}

void print_table(const Options& options) {
  if (!std::filesystem::exists(journal_path(options)))
    throw std::runtime_error(fmt::format("{} holds no results", options.results));
  std::cout << Journal(journal_path(options)).table();
}

}  // namespace smyle::conformance
