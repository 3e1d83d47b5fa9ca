#include "bench/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace smyle::bench {
namespace {

constexpr double float_tolerance = 1e-4;
constexpr double double_tolerance = 1e-11;
constexpr double nearly_all_exceptions = 0.01;

template <typename T>
std::span<const T> elements(const Output& output) {
  return {reinterpret_cast<const T*>(output.bytes.data()), output.bytes.size() / sizeof(T)};
}

template <typename T>
std::optional<std::string> difference(const Output& output, const Output& reference,
                                      double tolerance) {
  const auto actual = elements<T>(output);
  const auto expected = elements<T>(reference);
  // A sum that cancels keeps the error of its terms, so the usual magnitude sets a floor.
  double usual = 0;
  for (const double value : expected) usual += std::abs(value);
  usual /= expected.size();
  if (usual == 0 || !std::isfinite(usual)) {
    return fmt::format("the reference's argument {} is all zero or not finite", output.argument);
  }

  size_t wrong = 0;
  size_t first = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    const double value = expected[i];
    if (std::abs(actual[i] - value) <= tolerance * (std::abs(value) + usual)) continue;
    if (wrong++ == 0) first = i;
  }
  const double allowed = output.match == Match::all ? 0 : nearly_all_exceptions * expected.size();
  if (wrong <= allowed) return std::nullopt;
  return fmt::format("{} of {} elements of argument {} differ; [{}] is {}, not {}", wrong,
                     expected.size(), output.argument, first, actual[first], expected[first]);
}

std::optional<std::string> difference(const Output& output, const Output& reference) {
  if (output.bytes.size() != reference.bytes.size()) {
    return fmt::format("argument {} has another size", output.argument);
  }
  switch (output.element) {
    case Element::byte:
      return difference<uint8_t>(output, reference, 0);
    case Element::word:
      return difference<int32_t>(output, reference, 0);
    case Element::float32:
      return difference<float>(output, reference, float_tolerance);
    default:
      return difference<double>(output, reference, double_tolerance);
  }
}

}  // namespace

std::optional<std::string> difference(const std::vector<Output>& outputs,
                                      const std::vector<Output>& reference) {
  for (size_t i = 0; i < reference.size(); ++i) {
    if (auto found = difference(outputs.at(i), reference[i])) return found;
  }
  return std::nullopt;
}

}  // namespace smyle::bench
