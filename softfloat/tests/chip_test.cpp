// The MIPS build of the routines, as kernels on the simulated chip call it.
#include <algorithm>
#include <sstream>

#include "conformance/support/opencl_test.hpp"
#include "softfloat/tests/operations.hpp"

namespace smyle::softfloat {
namespace {

using conformance::OpenCLTest;

std::string kernel_source(const Operation& operation) {
  std::ostringstream source;
  source << "kernel void " << operation.name << "(global ulong* in, global ulong* out) {\n"
         << "  in += 3 * get_global_id(0);\n  out += get_global_id(0);\n";
  const std::string& type = operation.operand_type;
  for (const char name : {'a', 'b', 'c'}) {
    if (type == "half") {
      source << "  float " << name << " = vload_half(0, (global half*)in++);\n";
    } else {
      source << "  " << type << " " << name << " = *(global " << type << "*)in++;\n";
    }
  }
  if (operation.result_type == "half") {
    source << "  vstore_half(" << operation.expression << ", 0, (global half*)out);\n";
  } else {
    source << "  *(global " << operation.result_type << "*)out = " << operation.expression << ";\n";
  }
  return source.str() + "}\n";
}

TEST_F(OpenCLTest, SoftFloatOnTheChipMatchesTheHost) {
  ASSERT_EQ(conformance::info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_ADDRESS_BITS), 32);
  std::string source;
  for (const Operation& operation : operations()) source += kernel_source(operation);
  const auto program = build(source, "-cl-fp32-correctly-rounded-divide-sqrt");

  static Random random;  // Carries on, so that --gtest_repeat tries other operands.
  constexpr size_t style_size = 16;
  std::vector<Operands> batch(2048 * style_size);
  for (const Operation& operation : operations()) {
    for (size_t first = 0; first < batch.size(); first += style_size) {
      operation.draw(random, std::span(batch).subspan(first, style_size));
    }
    const auto out = zeros<uint64_t>(batch.size());
    run(kernel(program, operation.name), {batch.size()}, buffer(batch), out);
    auto results = read(out);
    std::ranges::transform(results, results.begin(), operation.comparable);
    EXPECT_EQ(first_mismatch(operation, batch, results), "");
  }
}

}  // namespace
}  // namespace smyle::softfloat
