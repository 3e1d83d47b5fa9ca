// Each test breaks an assumption that the launch before it would lead a build to make.
#include "conformance/devices/fixtures.hpp"

namespace smyle::conformance {
namespace {

using testing::Each;
using testing::ElementsAre;
using Specialising = CpuDevice;

TEST_F(Specialising, ValuesGroupSizesAndOffsetsMayChange) {
  const Kernel report = kernel(R"(
      typedef struct { int a; int b; } Pair;
      kernel void f(global int* out, int value, Pair pair) {
        if (get_group_id(0) + get_local_id(0) == 0)
          vstore4((int4)(value, pair.b, get_local_size(0), get_global_id(0)), 0, out);
      })");
  const auto out = zeros<int>(4);
  for (int i = 0; i < 40; ++i) {
    const size_t group = size_t{1} << i / 3 % 7;
    const size_t offset = i % 8 == 7 ? i : 0;
    run(report, Range::grid({64}, {group}, {offset}), out, i, std::array{1, i / 2});
    ASSERT_THAT(read(out), ElementsAre(i, i / 2, group, offset));
  }
}

TEST_F(Specialising, BuffersMayComeToOverlap) {
  const Kernel twice = kernel(R"(
      kernel void f(global int* a, global int* b) {
        const int id = get_global_id(0);
        a[id] = 1;
        b[id] = 2;
        a[id] += 10;
      })");
  alignas(128) std::array<int, 64> memory{};
  const auto wrap = [&] {
    return Buffer<int>{
        Memory(create(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, sizeof memory, memory.data())),
        64};
  };
  const auto a = wrap();
  run(twice, {64}, a, zeros<int>(64));
  EXPECT_THAT(read(a), Each(11));
  run(twice, {64}, a, wrap());
  EXPECT_THAT(read(a), Each(12));
  run(twice, {64}, a, a);
  EXPECT_THAT(read(a), Each(12));
}

TEST_F(Specialising, EveryKindOfReductionMergesTheThreadsCopies) {
  const Kernel reduce = kernel(R"(
      kernel void f(global int* sum, global long* wide, global int* least, global int* most,
                    global uint* low, global uint* high, global int* all, global int* any,
                    global int* odd) {
        const int id = get_global_id(0);
        atomic_sub(sum + id % 2, 3);
        atom_add(wide, 1L << 32);
        atomic_min(least, 5 + id);
        atomic_max(most, -5 - id);
        atomic_min(low, 0x80000005u + id);
        atomic_max(high, id);
        atomic_and(all, ~(1 << id % 8));
        atomic_or(any, 1 << id % 8);
        atomic_xor(odd, id == 0 ? 0 : 6);
      })");
  constexpr int items = 1 << 19;
  for (int launch = 0; launch < 8; ++launch) {
    const auto sum = buffer<int>({1, 2, 3});
    const auto wide = buffer<cl_long>({7});
    const std::array words{buffer<int>({99}), buffer<int>({-99}),   buffer<int>({-1}),
                           buffer<int>({0}),  buffer<int>({0xfff}), buffer<int>({0x100}),
                           buffer<int>({1})};
    std::apply([&](const auto&... word) { run(reduce, {items}, sum, wide, word...); }, words);
    ASSERT_THAT(read(sum), ElementsAre(1 - items / 2 * 3, 2 - items / 2 * 3, 3));
    ASSERT_THAT(read(wide), ElementsAre((cl_long{items} << 32) + 7));
    std::vector<int> results;
    results.reserve(words.size());
    for (const auto& word : words) results.push_back(read(word).front());
    ASSERT_THAT(results, ElementsAre(5, -5, INT_MIN + 5, items - 1, 0xf00, 0x1ff, 7));
  }
}

TEST_F(Specialising, EachBuildPrintsItsOwnStrings) {
  const Program program = build(R"(
      kernel void first(int n) { printf("first %d\n", n); }
      kernel void second(int n) { printf("%s %d\n", "second", n); first(n + 1); })");
  testing::internal::CaptureStdout();
  run(kernel(program, "second"), {1}, 1);
  run(kernel(program, "first"), {1}, 3);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "second 1\nfirst 2\nfirst 3\n");
}

TEST_F(Specialising, AProgramMayBeReleasedWhileItsBuildIsUnderWay) {
  const auto data = zeros<int>(1 << 20);
  for (int i = 0; i < 3; ++i) {
    const Kernel add = kernel("kernel void f(global int* p, int n) { p[get_global_id(0)] += n; }");
    for (int launch = 0; launch < 10; ++launch) run(add, {data.count}, data, i);
  }
  EXPECT_EQ(std::ranges::count(read(data), 30), data.count);
}

}  // namespace
}  // namespace smyle::conformance
