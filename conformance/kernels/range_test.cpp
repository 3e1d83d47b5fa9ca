#include <numeric>

#include "conformance/support/opencl_test.hpp"

namespace smyle::conformance {
namespace {

using testing::Each;
using testing::ElementsAre;

using Ranges = OpenCLTest;

TEST_F(Ranges, AnswerEveryQueryInEveryDimension) {
  const auto out = zeros<int>(8 * 4);
  run(kernel(R"(kernel void f(global int* out, int dimensions) {
                  if (get_global_linear_id() != 5 * 6 - 1) return;
                  for (uint d = 0; d < dimensions; ++d) {
                    int all[] = {get_global_id(d), get_global_offset(d), get_global_size(d), get_group_id(d),
                                 get_num_groups(d), get_local_id(d), get_local_size(d),
                                 get_enqueued_local_size(d) + 10 * get_work_dim()};
                    for (int i = 0; i < 8; ++i) out[8 * d + i] = all[i];
                  }
                })",
             "-cl-std=CL3.0"),
      Range::grid({5, 6}, {3, 2}, {100, 200}), out, 4);
  EXPECT_THAT(read(out), ElementsAre(104, 100, 5, 1, 2, 1, 2, 23,  //
                                     205, 200, 6, 2, 3, 1, 2, 22,  //
                                     0, 0, 1, 0, 1, 0, 1, 21,      //
                                     0, 0, 1, 0, 1, 0, 1, 21));
}

TEST_F(Ranges, CoverAPrimeSizeOnce) {
  const auto out = zeros<int>(1009);
  run(kernel("kernel void f(global int* out) { ++out[get_global_id(0)]; }"), {1009}, out);
  EXPECT_THAT(read(out), Each(1));
}

TEST_F(Ranges, OfZeroRunNothing) {
  const auto out = zeros<int>(1);
  run(kernel("kernel void f(global int* out) { *out = 1; }"), {0}, out);
  EXPECT_THAT(read(out), Each(0));
}

TEST_F(Ranges, GuardsHoldWhereIdsWrapToNegative) {
  const size_t offset = (size_t{1} << 31) - 20;
  const auto out = zeros<int>(64);
  run(kernel(R"(kernel void f(global int* out, int n) {
                  if ((int)get_global_id(0) < n) out[get_local_id(0)] = 1;
                })"),
      Range::grid({64}, {64}, {offset}), out, INT32_MAX - 14);
  std::vector<int> expected(64, 1);
  std::fill(&expected[5], &expected[20], 0);
  EXPECT_EQ(read(out), expected);
}

TEST_F(Ranges, AnUnsignedIndexMayWrapInAnItemThatDoesNotUseIt) {
  std::vector<int> values(64);
  std::iota(values.begin(), values.end(), 1);
  const auto out = zeros<int>(64);
  run(kernel(R"(kernel void f(global int* in, global int* out, uint back) {
                  uint id = get_global_id(0);
                  out[id] = in[id] - (id >= back ? in[id - back] : id - 2);
                })"),
      {64, 32}, buffer(values), out, 3);
  EXPECT_THAT(read(out), Each(3));
}

TEST_F(Ranges, GroupsMayWaitForEarlierOnes) {
  const auto turn = zeros<int>(1);
  const auto out = zeros<int>(12);
  run(kernel(R"(kernel void f(global atomic_int* turn, global int* out) {
                  int group = get_group_id(0);
                  if (get_local_id(0) != 0) return;
                  while (atomic_load_explicit(turn, memory_order_acquire, memory_scope_device) != group) {}
                  out[group] = group == 0 ? 1 : 2 * out[group - 1];
                  atomic_store_explicit(turn, group + 1, memory_order_release, memory_scope_device);
                })",
             "-cl-std=CL3.0"),
      {12 * 8, 8}, turn, out);
  EXPECT_EQ(read(out).back(), 1 << 11);
}

TEST_F(Ranges, ItemsTakeASpinLockInTurn) {
  const auto total = zeros<int>(1);
  run(kernel(R"(kernel void f(global int* lock, volatile global int* total) {
                  while (atomic_cmpxchg(lock, 0, 1) != 0) {}
                  *total += 2;
                  mem_fence(CLK_GLOBAL_MEM_FENCE);
                  atomic_xchg(lock, 0);
                })"),
      {96, 16}, zeros<int>(1), total);
  EXPECT_THAT(read(total), ElementsAre(192));
}

TEST_F(Ranges, ItemsTakeASpinLockInLocalMemoryInTurn) {
  const auto totals = zeros<int>(3);
  run(kernel(R"(kernel void f(global int* totals) {
                  local int lock, total;
                  uint noise = get_local_id(0);
                  if (noise == 0) lock = total = 0;
                  barrier(CLK_LOCAL_MEM_FENCE);
                  // Enough arithmetic to make vector code worth while.
                  for (int i = 0; i < 100; ++i) noise = (noise * 5 + 1) ^ noise >> 3 & 6;
                  while (atomic_cmpxchg(&lock, 0, 1) != 0) {}
                  mem_fence(CLK_LOCAL_MEM_FENCE);
                  total += noise & 1;
                  mem_fence(CLK_LOCAL_MEM_FENCE);
                  atomic_xchg(&lock, 0);
                  barrier(CLK_LOCAL_MEM_FENCE);
                  if (get_local_id(0) == 0) totals[get_group_id(0)] = total;
                })"),
      {96, 32}, totals);
  EXPECT_THAT(read(totals), ElementsAre(16, 16, 16));
}

TEST_F(Ranges, ACounterGivesEachItemThatAsksItsOwnNumber) {
  const auto count = zeros<int>(1);
  const auto seen = zeros<int>(100);
  run(kernel(R"(kernel void f(global int* count, global int* seen) {
                  if (get_global_id(0) % 3 == 0) ++seen[atomic_add(count, 2) / 2];
                })"),
      {300, 60}, count, seen);
  EXPECT_THAT(read(count), ElementsAre(200));
  EXPECT_THAT(read(seen), Each(1));
}

}  // namespace
}  // namespace smyle::conformance
