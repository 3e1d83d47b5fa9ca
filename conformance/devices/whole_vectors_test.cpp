// Kernels written in short vectors, which the CPU's vectoriser does not split. The chip does, and
// is the oracle.
#include <random>

#include "conformance/devices/fixtures.hpp"

namespace smyle::conformance {
namespace {

struct Case {
  const char* name;
  const char* element;
  const char* body;  // Of a loop, which updates `sum`.
};

constexpr std::array cases{
    Case{"Product", "float4", "sum += in[y * 9 + k].y * in[k * width + x];"},
    Case{"SpelledOut", "float4",
         "T v = in[k * width + x]; sum.x += v.x * v.x; sum.y += v.y * v.y; sum.z += v.z * v.z;"
         "sum.w += v.w * v.w;"},
    Case{"Swizzles", "float4", "T v = in[k + x]; sum = sum.wzyx + (T)(v.hi, sum.lo) * in[k];"},
    Case{"Masked", "uint4",
         "if ((x + y + k) % 3) { sum ^= in[x + k]; out[id] = sum + in[x * 3]; }"},
    Case{"Clamped", "int4", "sum ^= in[min(x + k, 20u)] / (in[k + id] & 7);"},
    Case{"Gathered", "ulong2", "sum += in[(x * x + k) % 61] % (in[k + x] >> 50) + in[600 - x];"},
    Case{"Converted", "float8",
         "sum += convert_float8(convert_char8_sat(in[x + k] * 1e38f * 99));"},
    Case{"Bytes", "uchar16", "sum = add_sat(sum >> 1, as_uchar16(as_uint4(in[id + k]) + k));"},
};

class WholeVectors : public BothDevices, public testing::WithParamInterface<Case> {
 protected:
  std::vector<uint32_t> results(const Program& program, cl_device_id target) {
    choose(target);
    // As floats, these are finite and so small that no sum or product overflows.
    std::vector<uint32_t> words(8 * 1024);
    std::ranges::generate(words, [random = std::mt19937(7)]() mutable { return random() >> 2; });
    const auto out = zeros<uint32_t>(words.size());
    run(kernel(program, "f"), Range::grid({37, 6}, {37, 6}), out, buffer(words));
    return read(out);
  }
};

TEST_P(WholeVectors, GiveTheBitsOfTheChip) {
  const Program program = build(std::string("typedef ") + GetParam().element + R"( T;
      __attribute__((reqd_work_group_size(37, 6, 1)))
      kernel void f(global T* out, global const T* in) {
        const uint x = get_local_id(0), y = get_local_id(1), width = get_local_size(0);
        const uint id = y * width + x;
        T sum = in[id];
        for (uint k = 0; k < get_global_size(1) + 3; ++k) { )" +
                                    GetParam().body + R"( }
        out[id] += sum;
      })",
                                "-smyle-remarks");
  choose(cpu);
  // Wider vector units have lanes enough for splitting to win in some of these.
  if (info<cl_uint>(clGetDeviceInfo, cpu, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) == 8)
    EXPECT_THAT(build_log(program), testing::HasSubstr("with whole vectors"));
  EXPECT_EQ(results(program, cpu), results(program, chip));
}

INSTANTIATE_TEST_SUITE_P(Kind, WholeVectors, testing::ValuesIn(cases),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace smyle::conformance
