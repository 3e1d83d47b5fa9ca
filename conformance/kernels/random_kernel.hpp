// Seeded random kernels that are free of races, each with a model that says what it must compute.
// They mix divergent branches and loops, early exits, barriers, private arrays, every kind of
// address and two arguments that overlap.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace smyle::conformance {

struct RandomLaunch {
  static constexpr uint32_t input_words = 4096;
  static constexpr uint32_t output_words_per_item = 6;
  static constexpr uint32_t counter_words = 8;

  std::array<uint32_t, 2> group{};
  std::array<uint32_t, 2> range{};
  uint32_t n = 0;
  std::vector<uint32_t> input;
  std::vector<uint32_t> output;
  std::vector<uint32_t> counters;
};

// kernel void f(global const uint* in, global uint* out, global uint* same_as_out,
//               global uint* counters, uint n)
struct RandomKernel {
  explicit RandomKernel(uint32_t seed);

  std::string source;
  RandomLaunch launch;                       // Before it runs.
  std::function<void(RandomLaunch&)> model;  // Runs it on the host.
};

}  // namespace smyle::conformance
