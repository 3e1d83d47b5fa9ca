// vload, vstore, shuffles and copies: the built-ins that move values without changing them.

#include "conformance/builtins/by_component.hpp"

namespace smyle::conformance {
namespace {

using testing::ElementsAre;

using VectorAccess = OpenCLTest;

TEST_F(VectorAccess, GoesThroughEverySpaceUnalignedAndTouchesNothingElse) {
  for (const int width : {2, 3, 4, 8, 16}) {
    const auto output = zeros<uint8_t>(64);
    const std::string source = R"(kernel void f(constant uchar* in, global uchar* out, int one) {
      local uchar shared[64];
      uchar own[64];
      vstore$(vload$(one, in + one), 0, own + one);
      vstore$(vload$(-one, own + one + $), one, shared + 3);
      vstore$(vload$(one, shared + 3), 2, out + one);
    })";
    run(kernel(substitute(source, "$", std::to_string(width))), {1}, buffer(counting<uint8_t>(64)),
        output, 1);
    std::vector<uint8_t> expected(64);
    std::iota(&expected[1 + 2 * width], &expected[1 + 3 * width], 1 + width);
    EXPECT_EQ(read(output), expected) << "width " << width;
  }
}

TEST_F(VectorAccess, StridesByFourForThreeAlignedHalves) {
  const auto output = buffer(std::vector<uint16_t>(12, 99));
  run(kernel("kernel void f(global half* in, global half* out) { vstorea_half3(vloada_half3(1, "
             "in), 2, out); }"),
      {1}, buffer(counting<uint16_t>(8)), output);
  EXPECT_THAT(read(output), ElementsAre(99, 99, 99, 99, 99, 99, 99, 99, 4, 5, 6, 99));
}

using Shuffles = OpenCLTest;

TEST_F(Shuffles, IgnoreTheMasksHighBits) {
  const auto output = zeros<double>(10);
  run(kernel(R"(kernel void f(global double4* in, global ulong8* mask, global double* out) {
        vstore8(shuffle2(in[0], in[1], *mask), 0, out);
        vstore2(shuffle(in[1], (*mask).s01), 4, out);
      })"),
      {1}, buffer(counting<double>(8)), buffer<uint64_t>({7, 8, 13, 2, ~0UL, 1UL << 40, 4, 3}),
      output);
  EXPECT_THAT(read(output), ElementsAre(7, 0, 5, 2, 7, 0, 4, 3, 7, 4));
}

using AsyncCopies = OpenCLTest;

TEST_F(AsyncCopies, GatherAndScatterMoreElementsThanTheGroupHasItems) {
  const std::string source = R"(kernel void f(global const int* in, global int* out) {
    local int tile[50];
    const size_t base = 150 * get_group_id(1);
    prefetch(in + base, 150);
    event_t events[2];
    events[0] = async_work_group_strided_copy(tile, in + base, 20, 3, 0);
    events[1] = async_work_group_strided_copy(tile + 20, in + base + 60, 30, 3, 0);
    wait_group_events(2, events);
    if (get_local_id(0) == 1 && get_local_id(1) == 2) tile[0] = -tile[49];
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t done = async_work_group_strided_copy(out + base, tile, 50, 2, 0);
    wait_group_events(1, &done);
  })";
  std::vector<int> expected(300);
  for (const int base : {0, 150}) {
    for (int i = 1; i < 50; ++i) expected[base + 2 * i] = base + 3 * i;
    expected[base] = -(base + 147);
  }
  for (const char* options : {"", "-cl-opt-disable"}) {
    const auto output = zeros<int>(300);
    run(kernel(source, options), Range::grid({4, 6}, {4, 3}), buffer(counting<int>(300)), output);
    EXPECT_EQ(read(output), expected) << options;
  }
}

TEST_F(AsyncCopies, MoveThreeComponentsAsFour) {
  const auto output = zeros<int16_t>(20);
  run(kernel(R"(kernel void f(global const short3* in, global short3* out, local short3* tile) {
        event_t event = async_work_group_copy(tile, in, 5, 0);
        wait_group_events(1, &event);
        event = async_work_group_copy(out, tile, 5, 0);
        wait_group_events(1, &event);
      })"),
      {8, 8}, buffer(counting<int16_t>(20)), output, Local{40});
  EXPECT_EQ(read(output), counting<int16_t>(20));
}

}  // namespace
}  // namespace smyle::conformance
