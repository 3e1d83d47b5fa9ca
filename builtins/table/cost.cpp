#include "builtins/table/cost.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "samples/session.hpp"

namespace smyle::builtins {
namespace {

constexpr const char* stats_path = SMYLE_COST_STATS;

// Few enough that operands and results of double4 stay in the L1 cache.
constexpr int operand_count = 32;
constexpr int timed_calls = 4 * operand_count;

// Run with a count of zero, the kernel makes the operands. Multiples of the golden ratio, modulo 1,
// spread them evenly and in no order that a branch could follow.
constexpr std::string_view kernel_source = R"(
  #define COUNT {count}
  // The default language is OpenCL C 1.2, which does not declare these.
  __attribute__((overloadable)) int ctz(int);
  __attribute__((overloadable)) long ctz(long);
  kernel void timed(global {type}* in, int count) {{
    global {scalar}* components = (global {scalar}*)in;
    if (count == 0) {{
      for (uint i = 0; i < 3 * COUNT * vec_step({type}); ++i)
        components[i] = {low:a} + ({high:a} - {low:a}) * 0x1p-32 * ((i + 1) * 2654435769U);
    }}
    #pragma nounroll
    for (int call = 0; call < count; ++call) {{
      const int i = call & (COUNT - 1), n = (call & 7) + 3;
      const {type} x = in[i], y = in[COUNT + i], z = in[2 * COUNT + i];
      const {unsigned} bits = call;
      // Each call has its own results, or the optimiser would keep only the last.
      global {type}* other = in + 4 * COUNT + i;
      global int* integer = (global int*)other;
      *(global __typeof__(+{expression})*)(in + 3 * COUNT + i) = {expression};
    }}
  }})";

std::string source_of(const Call& call) {
  const std::string scalar = call.type.substr(0, call.type.find('4'));
  return fmt::format(fmt::runtime(kernel_source), fmt::arg("count", operand_count),
                     fmt::arg("type", call.type), fmt::arg("scalar", scalar),
                     fmt::arg("unsigned", scalar == "double" ? "ulong" : "uint"),
                     fmt::arg("low", call.low), fmt::arg("high", call.high),
                     fmt::arg("expression", call.expression));
}

// The last launch differs from the one before it only by timed_calls calls.
constexpr int launch_counts[] = {0, operand_count, operand_count, operand_count + timed_calls};

std::vector<Cost> measure_loops(const std::vector<Call>& calls) {
  setenv("SMYLE_STATS", stats_path, 1);
  setenv("SMYLE_DEVICE", "chip", 1);
  setenv("SMYLE_CORES", "1", 1);
  const samples::Session session;
  const samples::Buffer memory = session.allocate(5 * operand_count * sizeof(cl_double4));
  for (const Call& call : calls) {
    const samples::Kernel kernel = session.build_kernel(source_of(call), "timed");
    for (const int count : launch_counts) {
      samples::set_arguments(kernel, memory, count);
      session.enqueue(kernel, {1}, {1});
    }
    session.finish();
  }

  const nlohmann::json launches = nlohmann::json::parse(std::ifstream(stats_path)).at("launches");
  std::vector<Cost> costs;
  for (size_t i = 1; i <= calls.size(); ++i) {
    const size_t last = i * std::size(launch_counts) - 1;
    const auto per_call = [&](const char* key) {
      return (launches.at(last).at(key).get<double>() -
              launches.at(last - 1).at(key).get<double>()) /
             timed_calls;
    };
    costs.push_back({per_call("instructions"), per_call("cycles")});
  }
  return costs;
}

}  // namespace

std::vector<Cost> measure_costs(const std::vector<Call>& calls) {
  std::vector<Call> loops = calls;
  std::map<std::string, size_t> copy_loop;
  for (const Call& call : calls) {
    if (copy_loop.emplace(call.type, loops.size()).second) loops.push_back({call.type, "x"});
  }
  std::vector<Cost> costs = measure_loops(loops);
  for (size_t i = 0; i < calls.size(); ++i) {
    const Cost& copy = costs[copy_loop[calls[i].type]];
    costs[i] = {costs[i].instructions - copy.instructions, costs[i].cycles - copy.cycles};
  }
  costs.resize(calls.size());
  return costs;
}

}  // namespace smyle::builtins
