#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "tools/command.hpp"
#include "tools/environment.hpp"
#include "tools/process.hpp"
#include "tools/supervise.hpp"

namespace smyle::tools {
namespace {

// In `smyle run --stats ./program ./input`, the flag has taken the program for its value.
void check_is_no_program(const std::filesystem::path& output) {
  std::error_code ignored;
  if (!is_regular_file(output, ignored) || access(output.c_str(), X_OK) != 0) return;
  const int first = std::ifstream(output).get();
  if (first == '\x7f' || first == '#') {
    throw Failure(exit_usage, "{} is a program, and stats would overwrite it", output.string());
  }
}

int exit_status(const Supervised& ending, const Summary& summary, bool is_strict) {
  const int signal = WIFSIGNALED(ending.wait_status) ? WTERMSIG(ending.wait_status) : 0;
  // A program may well abort when its launch is stopped, but an interruption is the user's.
  if (summary.stopped() > 0 && signal != SIGINT && signal != SIGTERM) return exit_out_of_cycles;
  if (signal != 0) die_of(signal);
  if (WEXITSTATUS(ending.wait_status) != 0) return WEXITSTATUS(ending.wait_status);
  if (is_strict && (summary.total().count == 0 || summary.faults() > 0)) return exit_strict;
  return ending.lost_stats ? exit_failed : 0;
}

int run(const Arguments& arguments) {
  const Environment environment = environment_for(arguments);
  const std::filesystem::path& stats_path = environment.settings.stats;
  const bool is_simulated = environment.settings.device == host::DeviceChoice::chip;
  if (!is_simulated && (arguments.has("--strict") || !stats_path.empty())) {
    throw Failure(exit_usage,
                  "--strict and --stats count the chip's launches, and need --device chip");
  }
  const std::string program = find_program(arguments.operands.front());
  environment.enter();

  std::optional<sim::StatsFile> stats;
  if (!stats_path.empty()) {
    check_is_no_program(stats_path);
    stats.emplace(stats_path, environment.chip, arguments.operands);
  }
  Summary summary(environment.chip);
  const Supervised ending =
      supervise(program, arguments.operands, summary, stats ? &*stats : nullptr);

  const bool is_strict = arguments.has("--strict");
  const bool has_trouble = summary.total().count == 0 || summary.faults() + summary.stopped() > 0;
  if (is_simulated && (!arguments.has("--quiet") || has_trouble)) {
    std::fputs(summary.text().c_str(), stderr);
  }
  return exit_status(ending, summary, is_strict);
}

}  // namespace

Command run_command() {
  std::vector<Option> options = setting_options();
  options.push_back({"--strict", "", "Fails if no kernel ran, or if one faulted"});
  options.push_back({"--quiet", "", "Prints the closing table only if something went wrong", 'q'});
  return {
      .name = "run",
      .summary = "Runs a program on Smyle alone, and sums up its kernels",
      .operands = "PROGRAM [ARGUMENTS]",
      .least_operands = 1,
      .most_operands = no_limit,
      .options = options,
      .notes = fmt::format(
          "The program's output, signals and exit status are passed on, and its child processes "
          "are counted with it. The status is {} if --max-cycles stopped a launch, and {} if "
          "--strict fails a program that succeeded. The program's own timers measure the "
          "simulator: the chip's time is in the table and in OpenCL's profiling events.",
          int{exit_out_of_cycles}, int{exit_strict}),
      .examples = {"smyle run ./vector_add",
                   "smyle run --chip smyleref-1024 --set l1d.bytes=16KiB python3 blur.py",
                   "smyle run --strict --stats stats.json ctest -j8"},
      .run = run,
  };
}

}  // namespace smyle::tools
