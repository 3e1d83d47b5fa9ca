#include "platform-sim/chip/quantity.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <stdexcept>

#include "support/names.hpp"

namespace smyle::sim {
namespace {

struct Suffix {
  Unit unit;
  std::string_view name;
  int step;  // The power of 1,000, or for bytes of 1,024.
  bool is_alias = false;
};

// Each unit's suffixes rise. Memory is sold in KB of 1,024 bytes, and bandwidth in kB/s of 1,000.
constexpr auto suffixes = std::to_array<Suffix>({
    {Unit::bytes, "B", 0},
    {Unit::bytes, "KiB", 1},
    {Unit::bytes, "MiB", 2},
    {Unit::bytes, "GiB", 3},
    {Unit::bytes, "KB", 1, true},
    {Unit::bytes, "MB", 2, true},
    {Unit::bytes, "GB", 3, true},
    {Unit::bytes, "K", 1, true},
    {Unit::bytes, "M", 2, true},
    {Unit::bytes, "G", 3, true},
    {Unit::hertz, "Hz", 0},
    {Unit::hertz, "kHz", 1},
    {Unit::hertz, "MHz", 2},
    {Unit::hertz, "GHz", 3},
    {Unit::seconds, "ps", -4},
    {Unit::seconds, "ns", -3},
    {Unit::seconds, "us", -2},
    {Unit::seconds, "ms", -1},
    {Unit::seconds, "s", 0},
    {Unit::seconds, "\u00b5s", -2, true},
    {Unit::seconds, "\u03bcs", -2, true},
    {Unit::joules, "fJ", -5},
    {Unit::joules, "pJ", -4},
    {Unit::joules, "nJ", -3},
    {Unit::joules, "uJ", -2},
    {Unit::joules, "mJ", -1},
    {Unit::joules, "J", 0},
    {Unit::watts, "nW", -3},
    {Unit::watts, "uW", -2},
    {Unit::watts, "mW", -1},
    {Unit::watts, "W", 0},
    {Unit::volts, "V", 0},
    {Unit::volts, "mV", -1, true},
    {Unit::bytes_per_second, "B/s", 0},
    {Unit::bytes_per_second, "kB/s", 1},
    {Unit::bytes_per_second, "MB/s", 2},
    {Unit::bytes_per_second, "GB/s", 3},
    {Unit::bytes_per_second, "TB/s", 4},
});

double size_of(const Suffix& suffix) {
  return std::pow(suffix.unit == Unit::bytes ? 1024.0 : 1000.0, suffix.step);
}

std::optional<double> whole_text_as_number(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Moves the decimal point in the text, so that "13.75 ns" is the same double as 13.75e-9.
double scaled(double number, const Suffix& suffix) {
  const auto shifted = whole_text_as_number(fmt::format("{}e{}", number, 3 * suffix.step));
  return suffix.unit != Unit::bytes && shifted ? *shifted : number * size_of(suffix);
}

[[noreturn]] void reject(Unit unit) {
  std::string names;
  for (const Suffix& suffix : suffixes) {
    if (suffix.unit != unit || suffix.is_alias) continue;
    names.append(names.empty() ? ", with no unit or one of " : ", ").append(suffix.name);
  }
  throw std::invalid_argument("expected a number" + names);
}

}  // namespace

double parse_quantity(std::string_view text, Unit unit) {
  text = trimmed(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) reject(unit);
  const std::string_view name = trimmed(text.substr(end - text.data()));
  if (name.empty()) return number;
  if (name.ends_with("b/s")) reject(unit);  // Those would be bits.
  for (const Suffix& suffix : suffixes) {
    if (suffix.unit == unit && lower_case(suffix.name) == lower_case(name)) {
      return scaled(number, suffix);
    }
  }
  reject(unit);
}

std::string format_quantity(double number, Unit unit, int digits) {
  if (unit == Unit::count) return fmt::format("{}", number);
  const double magnitude = number == 0 ? 1 : std::abs(number);
  const Suffix* best = nullptr;
  for (const Suffix& suffix : suffixes) {
    if (suffix.unit != unit || suffix.is_alias) continue;
    // Rounding may carry a number into the next unit.
    const double least = size_of(suffix) * (1 - 0.5 * std::pow(10.0, -digits));
    if (!best || magnitude >= least) best = &suffix;
  }
  if (!best) return fmt::format("{:.{}g}", number, digits);
  const double shown = number / size_of(*best);
  // Past the largest unit, whole digits read better than an exponent.
  if (std::abs(shown) >= std::pow(10.0, digits) - 0.5)
    return fmt::format("{:.0f} {}", shown, best->name);
  return fmt::format("{:.{}g} {}", shown, digits, best->name);
}

std::string format_exactly(double number, Unit unit) {
  const std::string text = format_quantity(number, unit, 6);
  return parse_quantity(text, unit) == number ? text : fmt::format("{}", number);
}

}  // namespace smyle::sim
