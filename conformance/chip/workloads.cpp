// Host programs for tests of the chip's figures. --gtest_filter picks one.
#include <random>
#include <thread>

#include "conformance/support/opencl_test.hpp"

namespace smyle::conformance {
namespace {

constexpr const char* source = R"(
  #include <smyle/sr.h>
  kernel void mix(global float* values, global int* kept, global int* count) {
    int id = get_global_id(0);
    float x = values[id] + id;
    for (int step = 0; step < id % 7; step++) x = x * 0.75f + sqrt(x);
    values[id] = x;
    if ((int)x % 5 == 0) kept[atomic_inc(count)] = id;
    atomic_max(count + 1, id);
  }
  kernel void tally(global sr_mutex_t* mutex, global int* total, global const int* kept) {
    local int part;
    if (get_local_id(0) == 1) part = kept[get_group_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) != 0) return;
    sr_mutex_lock(mutex);
    *total = *total / 2 + part;
    sr_mutex_unlock(mutex);
  })";

using Workload = OpenCLTest;

// It has no race. PAUSE_SEED has it sleep between calls.
TEST_F(Workload, Mixed) {
  const char* seed = std::getenv("PAUSE_SEED");
  std::mt19937 random(seed != nullptr ? std::stoi(seed) : 0);
  const auto pause = [&] {
    if (seed != nullptr) std::this_thread::sleep_for(std::chrono::microseconds(random() % 20'000));
  };
  const Program program = build(source);
  const Kernel mix = kernel(program, "mix"), tally = kernel(program, "tally");
  const auto mutex = zeros<int>(3), total = zeros<int>(1);
  for (size_t round = 1; round <= 6; ++round) {
    const size_t items = 4096 * round;
    const auto values = zeros<float>(items);
    const auto kept = zeros<int>(items), count = zeros<int>(2);
    pause();
    set_arguments(mix, values, kept, count);
    enqueue(mix, {items, 32});
    if (round % 2 == 0) check(clFlush(queue));
    pause();
    set_arguments(tally, mutex, total, kept);
    enqueue(tally, {round * round * 64, 16});
    check(clFlush(queue));
    pause();
    if (round == 3) check(clFinish(queue));
  }
  std::printf("total %d\n", read(total).front());
}

// Three chains of launches, brief and long, which the chip runs side by side.
TEST_F(Workload, Branching) {
  const Program program = build(source);
  const Kernel mix = kernel(program, "mix"), tally = kernel(program, "tally");
  std::vector<Buffer<int>> totals;
  for (const size_t items : {64, 1024, 12'288}) {
    const auto values = zeros<float>(items);
    const auto kept = zeros<int>(items), count = zeros<int>(2), mutex = zeros<int>(3);
    set_arguments(mix, values, kept, count);
    enqueue(mix, {items, 32});
    set_arguments(tally, mutex, totals.emplace_back(zeros<int>(1)), kept);
    for (int round = 0; round < 3; ++round) enqueue(tally, {64, 16});
  }
  for (const auto& total : totals) std::printf("total %d\n", read(total).front());
}

// Every item adds to one word, so most cores only queue. LAUNCHES says how often, and
// QUEUE_OBJECTIVE gives the queue an objective of its own.
TEST_F(Workload, Contended) {
  if (const char* objective = std::getenv("QUEUE_OBJECTIVE")) {
    const cl_queue_properties properties[] = {0x534d0001, cl_queue_properties(objective), 0};
    queue =
        Queue(create(clCreateCommandQueueWithProperties, context.get(), device, &properties[0]));
  }
  const Kernel count = kernel(R"(
    kernel void count(global int* total, global int* visits) {
      atomic_inc(total);
      atomic_inc(total);
      visits[get_global_id(1) * get_global_size(0) + get_global_id(0)]++;
    })");
  const auto total = zeros<int>(1), visits = zeros<int>(size_t{250} * 140);
  const char* times = std::getenv("LAUNCHES");
  const int launches = times != nullptr ? std::stoi(times) : 1;
  for (int launch = 0; launch < launches; ++launch) {
    run(count, Range::grid({250, 140}, {2, 4}), total, visits);
  }
  EXPECT_EQ(read(total).front(), 2 * 250 * 140 * launches);
  EXPECT_THAT(read(visits), testing::Each(launches));
}

// Each item counts a visit to its neighbour's place, which it learns through local memory.
TEST_F(Workload, Neighbours) {
  const Kernel visit = kernel(R"(
    kernel void visit(global int* visits) {
      local int places[8];
      int me = get_local_id(1) * 2 + get_local_id(0);
      places[me] = get_global_id(1) * get_global_size(0) + get_global_id(0);
      barrier(CLK_LOCAL_MEM_FENCE);
      visits[places[(me + 3) % 8]]++;
    })");
  const auto visits = zeros<int>(size_t{50} * 140);
  run(visit, Range::grid({50, 140}, {2, 4}), visits);
  EXPECT_THAT(read(visits), testing::Each(1));
}

}  // namespace
}  // namespace smyle::conformance
