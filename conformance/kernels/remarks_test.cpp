// Runs on the CPU device.
#include "conformance/support/opencl_test.hpp"

namespace smyle::conformance {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

using Remarks = OpenCLTest;

constexpr const char* source = R"(
  kernel void scale(global float* p) { p[get_global_id(0)] *= 2; }
  kernel void spin(volatile global int* p) { while (p[get_global_id(0)] == 0) {} })";

TEST_F(Remarks, SayWhatWasVectorisedAndWhyNot) {
  const auto log = build_log(build(source, "-w -smyle-remarks"));
  EXPECT_THAT(log, ContainsRegex("'scale', part 1: vectorised, [0-9]+ by 1"));
  EXPECT_THAT(log, HasSubstr("'spin', part 1: not vectorised, because a loop waits"));
}

TEST_F(Remarks, AppearOnlyOnRequest) { EXPECT_EQ(build_log(build(source, "-w")), ""); }

}  // namespace
}  // namespace smyle::conformance
