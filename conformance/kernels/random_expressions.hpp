// The expressions of random kernels: OpenCL C text, and the same meaning in C++.
#pragma once

#include <random>

#include "conformance/kernels/random_kernel.hpp"

namespace smyle::conformance {

struct ModelItem {
  enum Name { x, y, lx, ly, id, v0, v1, v2, u0, u1, i0, i1, i2, name_count };
  static constexpr std::array<const char*, name_count> names{
      "x", "y", "lx", "ly", "id", "v0", "v1", "v2", "u0", "u1", "i0", "i1", "i2"};
  enum class Status { running, continuing, breaking, returned };

  RandomLaunch* launch = nullptr;
  std::array<uint32_t, name_count> values{};
  std::array<uint32_t, 8> array{};
  Status status = Status::running;
};

// Of type uint.
struct Expression {
  std::string text;
  std::function<uint32_t(const ModelItem&)> value;
};

class RandomExpressions {
 public:
  explicit RandomExpressions(uint32_t seed) : random_(seed) {}

  uint32_t below(uint32_t end) { return random_() % end; }

  // A uniform one has the same value for all items of a group.
  Expression any(bool uniform, int depth = 2);
  Expression condition(bool uniform);

  int open_loops = 0;   // Their counters are i0, i1 and i2.
  int group_loops = 0;  // The outermost of them, whose counters are uniform.

 private:
  Expression leaf(bool uniform);
  Expression strided();
  Expression index(bool uniform, int depth);
  Expression load(bool uniform, int depth);

  std::mt19937 random_;
};

}  // namespace smyle::conformance
