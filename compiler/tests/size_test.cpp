// Runs generated kernels that are large enough to be cut into pieces.
#include <fmt/core.h>

#include <array>
#include <numeric>
#include <random>

#include "conformance/support/opencl_test.hpp"

namespace smyle::conformance {
namespace {

constexpr uint32_t items = 8;
constexpr uint32_t variables = 8;
constexpr uint32_t cases = 700;

// Writes random statements, and works out on the host what each does to every work-item.
class GeneratedKernel {
 public:
  GeneratedKernel() {
    std::ranges::generate(table, std::ref(random_));
    for (uint32_t item = 0; item < items; ++item) {
      std::iota(state_[item].begin(), state_[item].end(), item * variables);
    }
  }

  void add_statement() {
    const uint32_t to = random_() % variables;
    const uint32_t from = random_() % variables;
    const uint32_t k = random_() % table.size();
    switch (random_() % 16) {
      case 0:
        return add(fmt::format("for (uint j = 0; j < v[{1}] % 4; ++j) v[{0}] += table[j];", to,
                               (to + 1) % variables),
                   [&](State& v) {
                     for (uint32_t j = 0; j < v[(to + 1) % variables] % 4; ++j) v[to] += table[j];
                   });
      case 1:
      case 2:
        return add(fmt::format("if (v[{0}] > v[{1}]) v[{0}] ^= table[{2}];", to, from, k),
                   [&](State& v) { v[to] ^= v[to] > v[from] ? table[k] : 0; });
      default:
        return add(fmt::format("v[{0}] += (v[{1}] >> 3) * 5 + table[{2}];", to, from, k),
                   [&](State& v) { v[to] += (v[from] >> 3) * 5 + table[k]; });
    }
  }

  // Negative labels, shared targets and gaps, which go to the default.
  void add_wide_switch() {
    std::string text = fmt::format("switch ((int)(v[0] % {}) - 1000) {{", 3 * cases);
    for (uint32_t n = 0; n < cases; ++n) {
      const int label = static_cast<int>(3 * n) - 1000;
      text += fmt::format("case {}: case {}: v[{}] *= {}; break;\n", label, label + 1,
                          n % variables, 2 * n + 3);
    }
    add(text + "default: v[1] += 7; }", [](State& v) {
      const uint32_t n = v[0] % (3 * cases) / 3;
      if (v[0] % (3 * cases) % 3 == 2) {
        v[1] += 7;
      } else {
        v[n % variables] *= 2 * n + 3;
      }
    });
  }

  std::string source() const {
    return fmt::format(R"(
      kernel void generated(global uint* out, global const uint* table) {{
        uint v[{0}], first = get_global_id(0) * {0};
        for (int i = 0; i < {0}; ++i) v[i] = first + i;
        {1}
        for (int i = 0; i < {0}; ++i) out[first + i] = v[i];
      }})",
                       variables, body_);
  }

  std::vector<uint32_t> expected() const {
    std::vector<uint32_t> values;
    for (const State& state : state_) values.insert(values.end(), state.begin(), state.end());
    return values;
  }

  std::vector<uint32_t> table = std::vector<uint32_t>(2000);

 private:
  using State = std::array<uint32_t, variables>;

  void add(const std::string& text, const auto& meaning) {
    body_ += text + "\n";
    std::ranges::for_each(state_, meaning);
  }

  std::mt19937 random_{1};
  std::string body_;
  std::array<State, items> state_{};
};

TEST_F(OpenCLTest, AHugeKernelComputesWhatItsStatementsSay) {
  GeneratedKernel generated;
  for (int line = 0; line < 2000; ++line) {
    generated.add_statement();
    if (line == 500) generated.add_wide_switch();
  }
  const auto out = zeros<uint32_t>(items * variables);
  run(kernel(generated.source()), {items, items}, out, buffer(generated.table));
  EXPECT_EQ(read(out), generated.expected());
}

TEST_F(OpenCLTest, AKernelMayNameItsFunctionsAfterTheBackEndsRoutines) {
  // The division becomes a call to __divsf3 on the chip, and the copy a call to memcpy.
  const Kernel divide = kernel(R"(
    typedef struct { float values[300]; } Row;
    __attribute__((noinline)) float __divsf3(float a, float b) { return a + b; }
    __attribute__((noinline)) float memcpy(float a) { return a * a; }
    kernel void divide(global Row* rows) {
      rows[1] = rows[0];
      global float* v = rows[1].values;
      v[0] = __divsf3(v[1], memcpy(v[2])) / v[3];
    })");
  std::vector<float> values(600);
  std::iota(values.begin(), values.end(), 1.0f);
  const auto rows = buffer(values);
  run(divide, {1}, rows);
  EXPECT_EQ(read(rows)[300], (2.0f + 3.0f * 3.0f) / 4.0f);
  EXPECT_EQ(read(rows)[599], 300.0f);
}

}  // namespace
}  // namespace smyle::conformance
