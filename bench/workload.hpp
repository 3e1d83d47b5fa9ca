// A benchmark is a kernel in bench/kernels, with a declaration of how to launch it.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "bench/compare.hpp"
#include "support/bytes.hpp"

namespace smyle::bench {

enum class Role { scalar, local, input, output, update };

struct Argument {
  template <typename T>
  Argument(Role role, std::vector<T> values, Match match = Match::all)
      : role(role), element(element_of<T>()), match(match) {
    auto kept = std::make_shared<const std::vector<T>>(std::move(values));
    bytes = std::as_bytes(std::span(*kept));
    owner = std::move(kept);
  }

  template <typename T>
    requires std::is_arithmetic_v<T>
  Argument(T scalar) : Argument(Role::scalar, std::vector{scalar}) {}

  bool is_written() const { return role == Role::output || role == Role::update; }

  Role role;
  Element element;
  Match match;
  ByteView bytes;
  std::shared_ptr<const void> owner;  // Arguments are copied, and their data is large.
};

template <typename T>
Argument in(std::vector<T> values) {
  return {Role::input, std::move(values)};
}

// Starts as zeros.
template <typename T>
Argument out(size_t count, Match match = Match::all) {
  return {Role::output, std::vector<T>(count), match};
}

// Read and written, so it is restored before each launch.
template <typename T>
Argument update(std::vector<T> values) {
  return {Role::update, std::move(values)};
}

template <typename T>
Argument local(size_t count) {
  return {Role::local, std::vector<T>(count)};
}

struct Workload {
  std::vector<int> global;
  std::vector<int> local;  // Empty leaves the choice to the platform.
  std::vector<Argument> arguments;
};

enum class Size { tiny, small, large };

// Up to three dimensions of a problem. Each benchmark gives them its own meaning.
struct Shape {
  int x = 1;
  int y = 1;
  int z = 1;
};

enum Trait : unsigned {
  floating = 0,
  integer = 1,       // Has no floating-point arithmetic.
  memory_bound = 2,  // Passes once over its buffers, and does little with each byte.
  for_trainer = 4,   // An extreme case for the trainer, left out of the sections on speed.
};

struct Benchmark {
  std::string_view name;  // Of the kernel, and of its file.
  std::string_view kind;
  unsigned traits;
  std::array<Shape, 3> shapes;  // For each Size.
  Workload (*declare)(Shape);

  Workload workload(Size size) const { return declare(shapes[static_cast<size_t>(size)]); }
  std::string path() const {
    return SMYLE_BENCH_KERNELS "/" + std::string(kind == "oscar" ? "oscar/" : "") +
           std::string(name) + ".cl";
  }
};

const std::vector<Benchmark>& catalogue();
const std::vector<Benchmark>& oscar_catalogue();

}  // namespace smyle::bench
