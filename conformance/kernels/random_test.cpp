// RANDOM_KERNELS=FIRST-END runs other seeds than the usual ones.
#include <cstdlib>

#include "conformance/kernels/random_kernel.hpp"
#include "conformance/support/opencl_test.hpp"

namespace smyle::conformance {
namespace {

auto seeds() {
  const char* given = std::getenv("RANDOM_KERNELS");
  const std::string range = given != nullptr ? given : "0-20";
  return testing::Range<uint32_t>(std::stoul(range), std::stoul(range.substr(range.find('-') + 1)));
}

class RandomKernels : public OpenCLTest, public testing::WithParamInterface<uint32_t> {};

TEST_P(RandomKernels, ComputeWhatTheirModelDoes) {
  const RandomKernel random(GetParam());
  const auto& launch = random.launch;
  auto expected = launch;
  random.model(expected);

  const auto output = buffer(launch.output);
  const auto counters = buffer(launch.counters);
  run(kernel(random.source, GetParam() % 10 < 9 ? "-w" : "-w -cl-opt-disable"),
      Range::grid({launch.range[0], launch.range[1]}, {launch.group[0], launch.group[1]}),
      buffer(launch.input), output, output, counters, launch.n);
  EXPECT_TRUE(read(output) == expected.output) << random.source;
  EXPECT_EQ(read(counters), expected.counters) << random.source;
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomKernels, seeds(), testing::PrintToStringParamName());

}  // namespace
}  // namespace smyle::conformance
