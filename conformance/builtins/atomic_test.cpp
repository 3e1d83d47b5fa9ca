#include <algorithm>
#include <numeric>

#include "conformance/builtins/by_component.hpp"

namespace smyle::conformance {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr size_t items = 256;
constexpr size_t group_items = 32;

class Atomics : public OpenCLTest {
 protected:
  // Each item applies `updates` to cells p[0] to p[6] of type CELL, with a value x of its own: in
  // global memory across all groups, and in local memory within each.
  template <typename T>
  void expect_totals(const std::string& updates, const std::string& options) {
    const std::string source = R"(
      kernel void f(global const VALUE* values, global VALUE* totals) {
        const VALUE x = values[get_global_id(0)];
        const size_t i = get_local_id(0);
        local VALUE shared[7];
        if (i < 7) shared[i] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        { volatile global CELL* p = (global CELL*)totals; UPDATES }
        { volatile local CELL* p = (local CELL*)shared; UPDATES }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (i < 7 && get_group_id(0) == 0) totals[7 + i] = shared[i];
      })";
    std::vector<T> values(items);
    for (size_t i = 0; i < items; ++i)
      values[i] = static_cast<T>(0x9e3779b97f4a7c15 * (i + 1)) & ~T{6};
    std::vector<T> expected;
    for (const size_t count : {items, group_items}) {
      uint64_t sum = 0;
      T least = 0, most = 0, either = 0, odd = 0;
      for (size_t i = 0; i < count; ++i) {
        sum += values[i];
        least = std::min(least, values[i]);
        most = std::max(most, values[i]);
        either |= values[i];
        odd ^= values[i];
      }
      expected.insert(expected.end(), {T(sum), T(-sum), least, most, either, odd, T(sum)});
    }
    const auto type = integer_type(8 * sizeof(T), std::is_signed_v<T>).name;
    const auto totals = zeros<T>(14);
    const auto text = substitute(substitute(source, "UPDATES", updates), "CELL",
                                 options.empty() ? type : "atomic_" + type);
    run(kernel(substitute(text, "VALUE", type), options), {items, group_items}, buffer(values),
        totals);
    EXPECT_EQ(read(totals), expected) << type;
  }
};

TEST_F(Atomics, OfOpenCL1LoseNoUpdate) {
  const std::string updates = R"(
    atom_add(p, x); atom_sub(p + 1, x); atom_min(p + 2, x); atom_max(p + 3, x);
    atom_or(p + 4, x | 6); atom_and(p + 4, ~(VALUE)6); atom_xor(p + 5, x);
    atom_inc(p); atom_dec(p);
    VALUE seen = 0, before;
    do before = seen;
    while ((seen = atom_cmpxchg(p + 6, before, before + x)) != before);)";
  expect_totals<int32_t>(substitute(updates, "atom_", "atomic_"), "");
  expect_totals<uint32_t>(updates, "");
  expect_totals<int64_t>(updates, "");
  expect_totals<uint64_t>(updates, "");
}

TEST_F(Atomics, OfOpenCL3LoseNoUpdateInAnyOrder) {
  const std::string updates = R"(
    atomic_fetch_add(p, x);
    atomic_fetch_sub_explicit(p + 1, x, memory_order_relaxed);
    atomic_fetch_min_explicit(p + 2, x, memory_order_acquire);
    atomic_fetch_max_explicit(p + 3, x, memory_order_release, memory_scope_device);
    atomic_fetch_or_explicit(p + 4, x | 6, memory_order_acq_rel);
    atomic_fetch_and(p + 4, ~(VALUE)6);
    atomic_fetch_xor_explicit(p + 5, x, x & 1 ? memory_order_relaxed : memory_order_seq_cst);
    VALUE seen = atomic_load(p + 6);
    while (!atomic_compare_exchange_weak(p + 6, &seen, seen + x));)";
  expect_totals<int32_t>(updates, "-cl-std=CL3.0");
  expect_totals<uint32_t>(updates, "-cl-std=CL3.0");
  expect_totals<int64_t>(updates, "-cl-std=CL3.0");
  expect_totals<uint64_t>(updates, "-cl-std=CL3.0");
}

TEST_F(Atomics, ReturnEachOldValueOnce) {
  const auto tickets = zeros<float>(items + 1);
  const auto swapped = zeros<float>(items + 1);
  run(kernel(R"(kernel void f(global int* next, global float* tickets, global float* swapped) {
        const size_t i = get_global_id(0) + 1;
        tickets[i] = atomic_inc(next) + 1;
        swapped[i] = atomic_xchg(swapped, (float)i);
      })"),
      {items, group_items}, zeros<int>(1), tickets, swapped);
  std::vector<float> expected(items + 1);
  std::iota(expected.begin(), expected.end(), 0);
  for (auto actual : {read(tickets), read(swapped)}) {
    std::ranges::sort(actual);
    EXPECT_EQ(actual, expected);
  }
}

TEST_F(Atomics, CompareFloatsByTheirBitsAndReportWhatTheyFound) {
  const auto data = buffer<double>({-0.0, 0.0, 9, 9, 9});
  run(kernel(R"(kernel void f(global double* data) {
        global atomic_double* cell = (global atomic_double*)data;
        data[2] = atomic_compare_exchange_strong(cell, data + 1, 5.0);
        data[3] = atomic_compare_exchange_strong(cell, data + 1, 6.0);
        data[4] = atomic_exchange(cell, 7.0);
      })",
             "-cl-std=CL3.0"),
      {1}, data);
  EXPECT_THAT(read(data), ElementsAre(7, 0, 0, 1, 6));
}

TEST_F(Atomics, AFlagGuardsPlainDataAcrossGroups) {
  const auto total = zeros<int>(1);
  run(kernel(R"(kernel void f(global atomic_flag* lock, global int* total) {
        while (atomic_flag_test_and_set_explicit(lock, memory_order_acquire));
        *total += get_global_id(0);
        atomic_flag_clear_explicit(lock, memory_order_release);
      })",
             "-cl-std=CL3.0"),
      {16, 1}, zeros<int>(1), total);
  EXPECT_THAT(read(total), ElementsAre(120));
}

TEST_F(Atomics, MemFenceLetsTheLastGroupReadTheOthersResults) {
  constexpr int groups = 64;
  const auto copies = zeros<int>(groups);
  run(kernel(R"(kernel void f(global int* done, global int* sums, global int* copies) {
        const int i = get_group_id(0);
        sums[i] += 7;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        if (atomic_inc(done) != get_num_groups(0) - 1) return;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        for (int j = 0; j < get_num_groups(0); ++j) copies[j] = sums[j];
      })"),
      {groups, 1}, zeros<int>(1), zeros<int>(groups), copies);
  EXPECT_THAT(read(copies), Each(7));
}

}  // namespace
}  // namespace smyle::conformance
