// smyle-conformance: runs prebuilt outside suites. See docs/conformance.md.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "conformance/runner/run.hpp"

using namespace smyle::conformance;

int main(int argc, char** argv) try {
  Options options;
  std::string root;
  std::vector<std::string> suites;

  CLI::App app("Runs prebuilt OpenCL test suites, on this build unless OCL_ICD_VENDORS is set.");
  app.footer("Arguments after -- go to each test's program.");
  app.require_subcommand(1);
  auto* cts = app.add_subcommand("cts", "Run suites of Khronos's OpenCL-CTS");
  cts->add_option("root", root, "The test_conformance folder of its build")->required();
  cts->add_option("suites", suites, "Folders in it, such as basic")->required();
  auto* piglit = app.add_subcommand("piglit", "Run piglit's OpenCL tests");
  piglit->add_option("root", root, "The folder that holds its bin/ and tests/")->required();
  piglit->add_option("suites", suites, "generated, programs or api")->required();
  auto* table = app.add_subcommand("table", "Print the results so far");
  for (auto* command : {cts, piglit, table}) {
    command->option_defaults()->always_capture_default();
    command->add_option("--results", options.results, "The folder for results and logs");
    if (command == table) continue;
    command->add_option("--only", options.only, "Patterns for the names of the tests to run");
    command->add_option("--except", options.except, "Patterns for the tests to leave out");
    command->add_option("--timeout", options.timeout_seconds, "Seconds for each test; 0 for any");
    command->add_option("-j,--jobs", options.jobs, "Tests at once")->check(CLI::Range(1, 1024));
    command->add_flag("--retry", options.retry, "Run again what failed, crashed or timed out");
    command->add_flag("--fresh", options.fresh, "Run again what passed too");
  }

  auto* const end = argv + argc;
  auto* const separator = std::find(argv, end, std::string_view("--"));
  if (separator != end) options.arguments.assign(separator + 1, end);
  CLI11_PARSE(app, separator - argv, argv);

  if (*table) {
    print_table(options);
    return 0;
  }
  return run_suites(*cts ? Family::cts : Family::piglit, root, suites, options) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "smyle-conformance: " << error.what() << '\n';
  return 2;
}
