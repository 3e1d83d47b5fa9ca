// The maths built-ins in real kernels, through the whole compiler.
#include <fmt/core.h>

#include "builtins/math/accuracy/inputs.hpp"
#include "builtins/math/accuracy/judge.hpp"
#include "conformance/support/opencl_test.hpp"

namespace smyle::builtins {
namespace {

using MathKernel = conformance::OpenCLTest;

constexpr size_t input_count = 128;

std::string expression_of(const Function& function) {
  if (!function.expression.empty()) return std::string(function.expression);
  const char* operands = function.operands == Operands::X    ? "x"
                         : function.operands == Operands::XY ? "x, y"
                                                             : "x, n";
  return fmt::format("{}({})", function.name, operands);
}

// Half of them are edge cases.
std::vector<Input> some_inputs(const Function& function) {
  std::vector<Input> inputs = random_inputs(function, input_count, 3);
  const std::vector<Input> edges = edge_inputs(function);
  for (size_t i = 0; i < input_count / 2; ++i) inputs[i] = edges[i * 7919 % edges.size()];
  return inputs;
}

TEST_F(MathKernel, EveryFunctionGivesTheBitsThatWereMeasuredOnTheHost) {
  std::string source;
  for (const Function& function : functions()) {
    source += fmt::format(R"(
      kernel void {0}_{1}(global const double* in, global double* out) {{
        const size_t i = get_global_id(0);
        {1} x = in[3 * i], y = in[3 * i + 1], z = in[3 * i + 2], other;
        int n = in[3 * i + 1], integer;
        out[i] = {2};
      }})",
                          function.name, type_name(function.precision), expression_of(function));
  }
  const auto program = build(source);
  for (const Function& function : functions()) {
    const std::string name = fmt::format("{}_{}", function.name, type_name(function.precision));
    const std::vector<Input> inputs = some_inputs(function);
    const auto out = zeros<double>(input_count);
    run(kernel(program, name), {input_count, input_count}, buffer(inputs), out);
    const std::vector<double> results = read(out);
    const std::vector<double> on_host = evaluate(function.on_cpu, inputs);
    for (size_t i = 0; i < input_count; ++i) {
      const bool right = function.same_on_both_devices()
                             ? same_bits(results[i], on_host[i])
                             : error_of(function, inputs[i], results[i]) <= function.allowed;
      EXPECT_TRUE(right) << name << std::hexfloat << " of " << inputs[i].x << ", " << inputs[i].y
                         << " gave " << results[i];
    }
  }
}

// One function for each macro of vectors.cl. A CHECK sets its own bit if a component is not what
// the scalar form gives.
constexpr std::string_view vector_source = R"(
  #define JOIN(a, b) a##b
  #define VECTOR(a, b) JOIN(a, b)
  typedef VECTOR(T, N) V;
  typedef VECTOR(int, N) I;
  #define CHECK(vector, scalar) { \
    __typeof__(vector) result = vector; \
    for (int k = 0; k < N; ++k) wrong |= (result[k] != (scalar)) << check; \
    ++check; }
  #define CHECK_STORES(to_real, to_int) \
    CHECK((modf(x, to_real), *to_real), trunc(x[k])) \
    CHECK((remquo(x, y, to_int), *to_int), (remquo(x[k], y[k], &integer), integer))

  kernel void test(global V* global_real, global I* global_int, global int* out) {
    local V local_real;
    local I local_int;
    V x, y, private_real;
    I n, private_int;
    int integer, wrong = 0, check = 0;
    for (int k = 0; k < N; ++k) x[k] = *out + 7.25f * k * k + 1, y[k] = 20.5f - 3 * k, n[k] = k - 2;
    CHECK(floor(x), floor(x[k]))
    CHECK(fdim(x, y), fdim(x[k], y[k]))
    CHECK(fma(x, y, -y), fma(x[k], y[k], -y[k]))
    CHECK(fmin(x, (T)50), fmin(x[k], (T)50))
    CHECK(ldexp(x, n), ldexp(x[k], n[k]))
    CHECK(ldexp(x, 3), x[k] * 8)
    CHECK(ilogb(x), ilogb(x[k]))
    CHECK(isnan(nan((VECTOR(U, N))*out)), -1)
    CHECK(modf(x, &private_real), x[k] - trunc(x[k]))
    CHECK_STORES(&private_real, &private_int)
    CHECK_STORES(&local_real, &local_int)
    CHECK_STORES(global_real, global_int)
    *out = 1 << check | wrong;
  })";

TEST_F(MathKernel, VectorFormsApplyTheScalarFormToEachComponent) {
  for (const char* options : {"-DT=float -DU=uint -DN=2", "-DT=double -DU=ulong -DN=3",
                              "-DT=double -DU=ulong -DN=4", "-DT=float -DU=uint -DN=16"}) {
    const auto out = zeros<int>(1);
    run(kernel(std::string(vector_source), options), {1}, zeros<double>(16), zeros<int>(16), out);
    EXPECT_EQ(read(out)[0], 1 << 15) << options;
  }
}

}  // namespace
}  // namespace smyle::builtins
