// Seeded random commands on overlapping buffers, against the same steps taken in order on the host.
#include <algorithm>
#include <random>
#include <span>

#include "conformance/support/opencl_test.hpp"

namespace smyle::conformance {
namespace {

// Each reads all of `from` that it needs from the item's own place, so `to` may be the same buffer.
constexpr const char* source = R"(
  __attribute__((noinline)) void put(global uint* place, uint value) { *place = value; }
  kernel void blend(global uint* to, global uint* from, uint turns) {
    size_t id = get_global_id(0);
    uint x = to[id] ^ from[id] >> 1;
    for (uint turn = 0; turn < turns; turn++) x = x * 5 + id;
    put(to + id, x);
  }
  kernel void mirror(global const uint* to, global uint* from, uint turns) {
    local uint places[32];
    places[get_local_id(0)] = from[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    ((global uint*)to)[get_global_id(0)] = places[31 - get_local_id(0)] + turns;
  }
  kernel void tally(global uint* to, global uint* from, uint turns) {
    atomic_add(to + get_global_id(0) % 8, from[get_global_id(0)] + turns);
  })";

constexpr size_t root_words = 1024;
constexpr size_t group_items = 32;  // As many words as a sub-buffer's alignment.

class RandomGraph : public OpenCLTest {
 protected:
  struct View {
    Memory memory;
    std::span<uint32_t> model;
  };

  RandomGraph() {
    for (const char* name : {"blend", "mirror", "tally"}) kernels.push_back(kernel(program, name));
  }

  size_t below(size_t limit) { return random() % limit; }

  void make_buffers() {
    views.clear();
    models.assign(5, std::vector<uint32_t>(root_words));
    for (std::vector<uint32_t>& model : models) {
      std::ranges::generate(model, std::ref(random));
      const Memory root = buffer(model);
      views.push_back({root, model});
      for (int part = 0; part < 4; ++part) {
        const size_t first = group_items * below(24), words = group_items * (1 + below(8));
        const cl_buffer_region region{4 * first, 4 * words};
        views.push_back({Memory(create(clCreateSubBuffer, root.get(), 0,
                                       CL_BUFFER_CREATE_TYPE_REGION, &region)),
                         std::span(model).subspan(first, words)});
      }
    }
    staging.assign(root_words, 0);
    staged = staging;
  }

  // One kernel's two buffers must be the same or apart, or it would race with itself.
  const View& partner_of(const View& to, bool may_be_same) {
    for (;;) {
      const View& from = views[below(views.size())];
      const bool is_apart = from.model.data() >= to.model.data() + to.model.size() ||
                            to.model.data() >= from.model.data() + from.model.size();
      if (is_apart || (may_be_same && &from == &to)) return from;
    }
  }

  void launch(const View& to) {
    const size_t kind = below(3);
    const View& from = partner_of(to, kind != 2);
    const size_t items = std::min(to.model.size(), from.model.size());
    const uint32_t turns = below(8) == 0 ? 400 : below(4);
    set_arguments(kernels[kind], to.memory, from.memory, turns);
    const bool names_size = kind == 1 || below(2) == 0;
    launches.push_back(enqueue(kernels[kind], names_size ? Range(items, group_items) : items));

    const std::vector<uint32_t> input(from.model.begin(), from.model.end());
    for (uint32_t id = 0; id < items; ++id) {
      if (kind == 0) {
        to.model[id] ^= input[id] >> 1;
        for (uint32_t turn = 0; turn < turns; ++turn) to.model[id] = to.model[id] * 5 + id;
      } else if (kind == 1) {
        to.model[id] = input[id ^ (group_items - 1)] + turns;
      } else {
        to.model[id % 8] += input[id] + turns;
      }
    }
  }

  // Reads and writes share one piece of host memory, which so carries dependences too.
  void transfer(const View& view) {
    const size_t words = view.model.size(), kind = below(4);
    if (kind == 0) {
      check(clEnqueueReadBuffer(queue, view.memory, CL_FALSE, 0, 4 * words, staging.data(), 0,
                                nullptr, nullptr));
      std::ranges::copy(view.model, staged.begin());
    } else if (kind == 1) {
      check(clEnqueueWriteBuffer(queue, view.memory, CL_FALSE, 0, 4 * words, staging.data(), 0,
                                 nullptr, nullptr));
      std::copy_n(staged.begin(), words, view.model.begin());
    } else if (kind == 2) {
      const uint32_t value = random();
      check(clEnqueueFillBuffer(queue, view.memory, &value, 4, 0, 4 * words, 0, nullptr, nullptr));
      std::ranges::fill(view.model, value);
    } else {
      const View& from = partner_of(view, false);
      const size_t both = std::min(words, from.model.size());
      check(clEnqueueCopyBuffer(queue, from.memory, view.memory, 0, 0, 4 * both, 0, nullptr,
                                nullptr));
      std::copy_n(from.model.begin(), both, view.model.begin());
    }
  }

  size_t count_overlaps() const {
    size_t overlaps = 0;
    cl_ulong latest_end = 0;
    for (const Event& event : launches) {
      const auto time = [&](cl_profiling_info which) {
        return info<cl_ulong>(clGetEventProfilingInfo, event, which);
      };
      overlaps += time(CL_PROFILING_COMMAND_START) < latest_end;
      latest_end = std::max(latest_end, time(CL_PROFILING_COMMAND_END));
    }
    return overlaps;
  }

  std::mt19937 random;
  Program program = build(source);
  std::vector<Kernel> kernels;
  std::vector<std::vector<uint32_t>> models;
  std::vector<View> views;
  std::vector<uint32_t> staging, staged;
  std::vector<Event> launches;
};

// --gtest_shuffle with --gtest_repeat tries other seeds.
TEST_F(RandomGraph, GivesTheResultsOfRunningInOrder) {
  const int base =
      GTEST_FLAG_GET(shuffle) ? 100 * testing::UnitTest::GetInstance()->random_seed() : 0;
  for (int seed = base; seed < base + 8; ++seed) {
    SCOPED_TRACE(seed);
    random.seed(seed);
    make_buffers();
    for (int step = 0; step < 60; ++step) {
      const View& view = views[below(views.size())];
      below(5) == 0 ? transfer(view) : launch(view);
      if (below(30) == 0) check(clFlush(queue));
    }
    for (const View& view : views) {
      ASSERT_THAT(read(Buffer<uint32_t>{view.memory, view.model.size()}),
                  testing::ElementsAreArray(view.model));
    }
    ASSERT_EQ(staging, staged);
  }
  EXPECT_GT(count_overlaps(), launches.size() / 4);
}

}  // namespace
}  // namespace smyle::conformance
