// Decides whether two platforms computed the same thing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "support/bytes.hpp"

namespace smyle::bench {

enum class Element { byte, word, float32, float64 };

template <typename T>
constexpr Element element_of() {
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Element::float32 : Element::float64;
  return sizeof(T) == 4 ? Element::word : Element::byte;
}

// Where a kernel branches on a rounded value, platforms may rightly differ in a few elements.
enum class Match { all, nearly_all };

struct Output {
  uint32_t argument = 0;
  Element element = Element::byte;
  Match match = Match::all;
  Bytes bytes;

  auto fields() { return std::tie(argument, element, match, bytes); }
};

// Describes the first output that differs from the reference's, if any does.
std::optional<std::string> difference(const std::vector<Output>& outputs,
                                      const std::vector<Output>& reference);

}  // namespace smyle::bench
