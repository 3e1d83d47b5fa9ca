// The vector unit against the scalar FPU, in simulated cycles. docs/oscar.md has the figures.
#include <fmt/core.h>

#include <algorithm>

#include "bench/chip_stats.hpp"
#include "bench/scratch.hpp"
#include "bench/sections.hpp"

namespace smyle::bench {
namespace {

struct PapersProgram {
  std::string name;
  double multiply_adds = 0;  // If those alone set its roofline.
};

// The preset's own values.
constexpr double lanes = 16;
constexpr double core_cycles_a_vector_cycle = 50.0 / 40;
constexpr double fpu_cycles = 4;

Platform chip_like(Platform chip, const char* preset, const char* values, const char* cores) {
  chip.name = fmt::format("{} {}", preset, values);
  chip.environment["SMYLE_CHIP"] = preset;
  chip.environment["SMYLE_SET"] = values;
  chip.environment["SMYLE_STATS"] = scratch_path("stats.json");
  if (cores != nullptr) chip.environment["SMYLE_CORES"] = cores;
  return chip;
}

Platform with_vectors(const Platform& chip, const char* cores) {
  return chip_like(chip, "oscar-vector", "vector.lanes=16", cores);
}

Platform with_fpu_alone(const Platform& chip, const char* cores) {
  return chip_like(chip, "oscar-vector", "vector.lanes=0", cores);
}

struct Simulated {
  std::vector<Output> outputs;
  ChipLaunch launch;
};

Simulated simulate(const Platform& chip, std::string_view kernel, Size size) {
  Result result = chip.run({Action::kernel, std::string(kernel), size});
  return {std::move(result.outputs), mean_launch(chip.environment.at("SMYLE_STATS"))};
}

// At the tiny size these kernels only copy their data in and out.
Simulated in_ldm(const Platform& chip, std::string_view kernel) {
  const ChipLaunch copying = simulate(chip, kernel, Size::tiny).launch;
  Simulated run = simulate(chip, kernel, Size::small);
  run.launch.cycles -= copying.cycles;
  run.launch.float_operations -= copying.float_operations;
  return run;
}

}  // namespace

void Bench::oscar() {
  const std::vector<Platform> chips = platforms_of({Family::our_chip});
  if (chips.empty()) return;
  const Platform& chip = chips.front();

  fmt::print("\nThe paper's programs on one core, with their data in the LDM\n");
  fmt::print("{:<12}{:>14}{:>14}{:>10}{:>12}{:>12}\n", "", "FPU cycles", "vector cycles",
             "speed-up", "FPU busy", "roofline");
  const std::vector<PapersProgram> programs = {
      {"multiply", 256.0 * 256 * 256}, {"convolve", 256.0 * 256 * 9}, {"transform"}, {"factor"}};
  double sum = 0;
  for (const auto& [name, multiply_adds] : programs) {
    const Simulated vector = in_ldm(with_vectors(chip, "1"), name);
    const Simulated scalar = in_ldm(with_fpu_alone(chip, "1"), name + "_scalar");
    if (const auto found = difference(vector.outputs, scalar.outputs)) fail(name, chip, *found);
    const double cycles = vector.launch.cycles;
    const double least = multiply_adds / lanes * core_cycles_a_vector_cycle;
    sum += scalar.launch.cycles / cycles;
    fmt::print("{:<12}{:>14.0f}{:>14.0f}{:>10.2f}{:>11.0f}%{:>12}\n", name, scalar.launch.cycles,
               cycles, scalar.launch.cycles / cycles,
               100 * scalar.launch.float_operations * fpu_cycles / scalar.launch.cycles,
               least != 0 ? fmt::format("{:.0f}%", 100 * least / cycles) : "");
  }
  fmt::print("{:<40}{:>10.2f}\n", "mean", sum / double(programs.size()));

  fmt::print("\nMatrix multiply with its data in DRAM\n");
  fmt::print("{:<12}{:>14}{:>10}{:>14}{:>10}\n", "cores", "cycles", "speed-up", "DTU cycles",
             "hidden");
  std::optional<Simulated> alone;
  for (const char* cores : {"1", "2", "4", "8"}) {
    const Simulated run = simulate(with_vectors(chip, cores), "multiply_in_dram",
                                   options_.size.value_or(Size::small));
    if (!alone) alone = run;
    if (const auto found = difference(run.outputs, alone->outputs))
      fail("multiply_in_dram", chip, *found);
    fmt::print("{:<12}{:>14.0f}{:>10.2f}{:>14.0f}{:>9.1f}%\n", cores, run.launch.cycles,
               alone->launch.cycles / run.launch.cycles, run.launch.transfer_cycles,
               100 * (1 - run.launch.transfer_stalls / run.launch.transfer_cycles));
  }
}

void Bench::units() {
  const std::vector<Platform> chips = platforms_of({Family::our_chip});
  if (chips.empty()) return;
  const Platform& chip = chips.front();
  const std::vector<Platform> platforms = {chip_like(chip, "smyleref-128", "fpu.cycles=0", "8"),
                                           with_fpu_alone(chip, "8"), with_vectors(chip, "8")};
  fmt::print("\nThousands of cycles on eight cores. All three chips must give the same bits\n");
  fmt::print("{:<16}{:>12}{:>12}{:>12}{:>14}\n", "", "soft-float", "FPU", "vector", "FPU / vector");
  std::vector<Cell> gains;
  for (const Benchmark* benchmark : options_.benchmarks) {
    std::vector<Simulated> runs;
    for (const Platform& platform : platforms) {
      runs.push_back(simulate(platform, benchmark->name, options_.size.value_or(Size::small)));
      if (!std::ranges::equal(runs.back().outputs, runs.front().outputs, {}, &Output::bytes,
                              &Output::bytes)) {
        fail(benchmark->name, platform, "its bits differ from SMYLEref's");
      }
    }
    const double gain = runs[1].launch.cycles / runs[2].launch.cycles;
    gains.emplace_back(gain);
    fmt::print("{:<16}{:>12.1f}{:>12.1f}{:>12.1f}{:>14.2f}\n", benchmark->name,
               runs[0].launch.cycles / 1e3, runs[1].launch.cycles / 1e3,
               runs[2].launch.cycles / 1e3, gain);
  }
  fmt::print("{:<52}{:>14.2f}\n", "geometric mean", geometric_mean(gains).value_or(0));
}

}  // namespace smyle::bench
