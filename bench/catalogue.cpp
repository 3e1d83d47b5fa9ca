// Every benchmark: its kind, its tiny, small and large shapes, and its launch.
// Benchmarks may be added, but never dropped or made easier, so that figures stay comparable.
#include "bench/data.hpp"
#include "bench/workload.hpp"

namespace smyle::bench {
namespace {

constexpr int K = 1024;
constexpr int M = 1024 * 1024;

Argument floats(int count) { return in(uniform<float>(count, -1, 1)); }
Argument doubles(int count) { return in(uniform<double>(count, -1, 1)); }

// x rows of about y entries, each row shared by `team` work-items.
Workload sparse_product(Shape s, int team) {
  const SparsePattern matrix(s.x, s.y);
  return {{s.x * team},
          {64},
          {in(matrix.row_starts), in(matrix.columns), floats(matrix.columns.size()), floats(s.x),
           out<float>(s.x), s.x}};
}

}  // namespace

const std::vector<Benchmark>& catalogue() {
  // clang-format off
  static const std::vector<Benchmark> benchmarks = {
    {"saxpy", "streaming", memory_bound, {{{1000}, {400'000}, {20'000'000}}}, [](Shape s) {
      return Workload{{(s.x + 255) / 256 * 256}, {256},
        {1.7F, floats(s.x), update(uniform<float>(s.x, -1, 1)), s.x}};
    }},
    // x elements on y work-items.
    {"triad", "streaming", memory_bound, {{{1000, 256}, {600'000, 216 * 128}, {6'000'000, 2160 * 128}}}, [](Shape s) {
      return Workload{{s.y}, {128}, {out<double>(s.x), doubles(s.x), doubles(s.x), 0.3, s.x}};
    }},
    {"grayscale", "streaming", floating, {{{64, 32}, {640, 480}, {3840, 2160}}}, [](Shape s) {
      return Workload{{s.x * s.y}, {},
        {in(picture(4 * s.x, s.y)), out<uint8_t>(s.x * s.y, Match::nearly_all)}};
    }},

    {"heat", "stencil", memory_bound, {{{32, 8, 4}, {64, 64, 32}, {256, 256, 192}}}, [](Shape s) {
      const int n = s.x * s.y * s.z;
      return Workload{{s.x, s.y, s.z}, {32, 4, 1},
        {in(uniform<float>(n, 280, 360)), out<float>(n), s.x, s.y, s.z, 0.1F}};
    }},
    {"convolution", "stencil", floating, {{{24, 16}, {160, 128}, {1920, 1080}}}, [](Shape s) {
      return Workload{{s.x, s.y}, {8, 8},
        {in(converted<float>(picture(s.x, s.y))), out<float>(s.x * s.y),
         in(uniform<float>(25, 0, 0.08)), s.x, s.y}};
    }},
    {"life", "stencil", integer, {{{32, 32}, {256, 256}, {2048, 1024}}}, [](Shape s) {
      return Workload{{s.x, s.y}, {16, 16},
        {in(uniform<uint8_t>(s.x * s.y, 0, 1.5)), out<uint8_t>(s.x * s.y), s.x, s.y}};
    }},

    {"median", "image", integer, {{{32, 16}, {192, 128}, {1920, 1080}}}, [](Shape s) {
      return Workload{{s.x, s.y}, {16, 8},
        {in(picture(s.x, s.y)), out<uint8_t>(s.x * s.y), s.x, s.y}};
    }},
    // x by y pixels, searched z pixels each way.
    {"motion_search", "image", integer, {{{32, 32, 2}, {256, 128, 2}, {1024, 768, 4}}}, [](Shape s) {
      return Workload{{s.x / 4, s.y / 4}, {4, 4},
        {in(picture(s.x, s.y, 1)), in(picture(s.x, s.y)), out<int>(s.x * s.y / 8), s.x, s.y, s.z}};
    }},

    // x columns, y rows, and a depth of z.
    {"matmul", "dense", floating, {{{24, 16, 32}, {128, 64, 64}, {512, 512, 256}}}, [](Shape s) {
      return Workload{{s.x, s.y}, {8, 8},
        {floats(s.y * s.z), floats(s.z * s.x), out<float>(s.x * s.y), s.x, s.z}};
    }},
    // x rows and y columns.
    {"matvec", "dense", memory_bound, {{{96, 20}, {4 * K, 150}, {8 * K, 2000}}}, [](Shape s) {
      return Workload{{s.x}, {32},
        {floats(s.x * s.y), floats(s.y), update(uniform<float>(s.x, -1, 1)), s.x, s.y}};
    }},
    // x columns and y rows.
    {"gram", "dense", floating, {{{32, 10}, {96, 120}, {480, 400}}}, [](Shape s) {
      return Workload{{s.x, s.x}, {16, 4}, {doubles(s.x * s.y), out<double>(s.x * s.x), s.x, s.y}};
    }},

    {"sparse_rows", "sparse", floating, {{{256, 6}, {32 * K, 12}, {512 * K, 12}}}, [](Shape s) {
      return sparse_product(s, 1);
    }},
    {"sparse_teams", "sparse", floating, {{{32, 20}, {3 * K, 64}, {96 * K, 64}}}, [](Shape s) {
      return sparse_product(s, 16);
    }},
    // x vertices with about y edges. A quarter are in the frontier, and half are unvisited.
    {"breadth_first", "sparse", integer, {{{512, 4}, {128 * K, 8}, {2 * M, 6}}}, [](Shape s) {
      const SparsePattern graph(s.x, s.y);
      std::vector<int> levels = uniform<int>(s.x, 0, 4);
      for (int& level : levels) level = level < 2 ? -1 : level;
      return Workload{{s.x}, {256},
        {in(graph.row_starts), in(graph.columns), in(levels), out<uint8_t>(s.x), 3, s.x}};
    }},

    {"tree_sum", "reduction", integer, {{{1 * K}, {64 * K}, {4 * M}}}, [](Shape s) {
      return Workload{{s.x}, {256},
        {in(uniform<int>(s.x, -1000, 1000)), out<int>(s.x / 256), local<int>(256), s.x - 5}};
    }},
    // x elements on y work-items.
    {"dot_product", "reduction", memory_bound, {{{2000, 256}, {400'000, 216 * 128}, {8'000'000, 2160 * 128}}}, [](Shape s) {
      return Workload{{s.y}, {128},
        {doubles(s.x), doubles(s.x), out<double>(s.y / 128), local<double>(128), s.x}};
    }},
    // x rows and y columns.
    {"softmax", "reduction", floating, {{{4, 100}, {256, 500}, {4 * K, 1000}}}, [](Shape s) {
      return Workload{{s.x * 64}, {64},
        {in(uniform<float>(s.x * s.y, -6, 6)), out<float>(s.x * s.y), s.y}};
    }},

    {"scan", "reordering", integer, {{{1 * K}, {64 * K}, {4 * M}}}, [](Shape s) {
      return Workload{{s.x / 2}, {128},
        {in(uniform<uint32_t>(s.x, 0, 100)), out<uint32_t>(s.x), local<uint32_t>(256)}};
    }},
    {"bitonic_sort", "reordering", integer, {{{512}, {16 * K}, {512 * K}}}, [](Shape s) {
      return Workload{{s.x}, {128}, {update(random_words(s.x)), local<uint32_t>(128)}};
    }},
    {"transpose", "reordering", memory_bound, {{{48, 32}, {480, 320}, {4000, 3008}}}, [](Shape s) {
      return Workload{{s.x, s.y}, {16, 16}, {floats(s.x * s.y), out<float>(s.x * s.y), s.x, s.y}};
    }},

    // x by y pixels on z work-items.
    {"histogram", "atomics", integer, {{{64, 48, 256}, {800, 600, 16 * K}, {4000, 3000, 64 * K}}}, [](Shape s) {
      return Workload{{s.z}, {128},
        {in(picture(s.x, s.y)), update(std::vector<uint32_t>(256)), s.x * s.y}};
    }},
    // x records with y keys.
    {"group_by", "atomics", integer, {{{1 * K, 50}, {256 * K, 4000}, {2 * M, 100'000}}}, [](Shape s) {
      return Workload{{s.x}, {256},
        {in(skewed_keys(s.x, s.y)), in(uniform<int>(s.x, 0, 1e6)), update(std::vector<int>(s.y)),
         update(std::vector<int>(s.y)), s.x}};
    }},
    // x points, y centres and z dimensions. Quantised features keep ties exact on every platform.
    {"kmeans", "atomics", floating, {{{256, 4, 3}, {8 * K, 10, 8}, {256 * K, 16, 8}}}, [](Shape s) {
      return Workload{{s.x}, {64},
        {in(converted<float>(uniform<int>(s.x * s.z, 0, 256))),
         in(converted<float>(uniform<int>(s.y * s.z, 0, 256))), out<int>(s.x),
         update(std::vector<int>(s.y)), s.y, s.z}};
    }},

    // Random round constants cost the same as the standard's.
    {"sha256", "hashing", integer, {{{64}, {2 * K}, {128 * K}}}, [](Shape s) {
      return Workload{{s.x}, {16},
        {in(random_words(16 * s.x)), in(random_words(8)), in(random_words(64)),
         out<uint32_t>(8 * s.x)}};
    }},
    // x strings of y letters, and a filter of z words.
    {"bloom_filter", "hashing", integer, {{{512, 9, 64}, {32 * K, 20, 16 * K}, {1 * M, 20, 256 * K}}}, [](Shape s) {
      return Workload{{s.x}, {128},
        {in(uniform<uint8_t>(s.x * s.y, 'a', 'z' + 1)), s.y, in(random_words(s.z)), 32 * s.z - 1, 4,
         out<uint8_t>(s.x)}};
    }},

    // x by y points, for at most z steps.
    {"mandelbrot", "branchy", floating, {{{32, 16, 20}, {160, 128, 100}, {768, 512, 200}}}, [](Shape s) {
      return Workload{{s.x, s.y}, {16, 8}, {out<int>(s.x * s.y, Match::nearly_all), s.x, s.y, s.z}};
    }},
    // x keys are sought among y.
    {"binary_search", "branchy", integer, {{{512, 300}, {32 * K, 100'000}, {512 * K, 1'000'000}}}, [](Shape s) {
      return Workload{{s.x}, {},
        {in(rising_keys(s.y)), s.y, in(uniform<int>(s.x, 0, 2 * s.y)), out<int>(s.x)}};
    }},
    // x words, and a pattern of y letters.
    {"edit_distance", "branchy", integer, {{{128, 7}, {4 * K, 10}, {64 * K, 16}}}, [](Shape s) {
      return Workload{{s.x}, {32},
        {in(uniform<char>(32 * s.x, 'a', 'e')), in(uniform<int>(s.x, 4, 21)),
         in(uniform<char>(s.y, 'a', 'e')), s.y, out<int>(s.x)}};
    }},

    {"black_scholes", "transcendental", floating, {{{256}, {128 * K}, {512 * K}}}, [](Shape s) {
      return Workload{{s.x}, {128},
        {in(uniform<float>(s.x, 20, 120)), in(uniform<float>(s.x, 30, 100)),
         in(uniform<float>(s.x, 0.25, 5)), out<float>(s.x), out<float>(s.x), 0.03F, 0.3F}};
    }},
    {"haversine", "transcendental", floating, {{{256}, {128 * K}, {512 * K}}}, [](Shape s) {
      return Workload{{s.x}, {}, {in(uniform<double>(2 * s.x, -85, 85)), 33.6, 130.4, out<double>(s.x)}};
    }},
    // x frequencies from y samples.
    {"fourier", "transcendental", floating, {{{64, 8}, {4 * K, 80}, {8 * K, 256}}}, [](Shape s) {
      return Workload{{s.x}, {32},
        {in(uniform<float>(s.y, 0, 10)), floats(s.y), s.y, 4.0F / s.x, out<float>(2 * s.x)}};
    }},

    // x particles and y bodies.
    {"nbody", "vector", floating, {{{64, 64}, {4 * K, 64}, {16 * K, 1 * K}}}, [](Shape s) {
      return Workload{{s.x}, {32},
        {in(bodies(s.x, 0, 0)), in(bodies(s.y, 0.5, 2)), s.y, out<float>(4 * s.x),
         local<float>(4 * 32)}};
    }},
    // x by y pixels, and z spheres.
    {"ray_trace", "vector", floating, {{{32, 16, 6}, {128, 128, 16}, {640, 480, 32}}}, [](Shape s) {
      return Workload{{s.x, s.y}, {8, 8},
        {in(bodies(s.z, 0.05, 0.15)), s.z, out<float>(s.x * s.y, Match::nearly_all)}};
    }},
    {"skinning", "vector", floating, {{{256}, {64 * K}, {2 * M}}}, [](Shape s) {
      return Workload{{s.x}, {128},
        {in(bodies(s.x, 1, 1)), in(uniform<uint8_t>(2 * s.x, 0, 48)), in(uniform<float>(s.x, 0, 1)),
         floats(16 * 48), out<float>(4 * s.x)}};
    }},

    {"line_copy", "extreme", integer | for_trainer, {{{256}, {128 * K}, {1 * M}}}, [](Shape s) {
      return Workload{{s.x}, {4}, {in(uniform<int>(16 * s.x, 0, 99)), out<int>(16 * s.x)}};
    }},
    {"one_counter", "extreme", integer | for_trainer, {{{256}, {128 * K}, {1 * M}}}, [](Shape s) {
      return Workload{{s.x}, {4}, {in(uniform<int>(s.x, 0, 99)), update(std::vector<int>(1))}};
    }},
    {"increment", "extreme", integer | for_trainer, {{{64}, {256}, {1 * K}}}, [](Shape s) {
      return Workload{{s.x}, {8}, {update(uniform<int>(s.x, 0, 99))}};
    }},
    {"smaller_before", "extreme", integer | for_trainer, {{{256}, {8 * K}, {64 * K}}}, [](Shape s) {
      return Workload{{s.x}, {2}, {in(uniform<int>(s.x, 0, 999)), out<int>(s.x)}};
    }},
    {"two_phases", "extreme", integer | for_trainer, {{{256}, {128 * K}, {1 * M}}}, [](Shape s) {
      return Workload{{s.x}, {4}, {in(uniform<uint32_t>(8 * s.x, 0, 99)), out<uint32_t>(s.x)}};
    }},
  };
  // clang-format on
  return benchmarks;
}

}  // namespace smyle::bench
