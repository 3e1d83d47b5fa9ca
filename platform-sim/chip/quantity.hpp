// Numbers with units, such as "8 KiB" and "13.75 ns".
#pragma once

#include <string>
#include <string_view>

namespace smyle::sim {

enum class Unit { count, ratio, bytes, hertz, seconds, joules, watts, volts, bytes_per_second };

// A bare number is in the base unit. Throws std::invalid_argument, saying what was expected.
double parse_quantity(std::string_view text, Unit unit);

// For reading: rounded to `digits` significant ones, though counts are always whole.
std::string format_quantity(double number, Unit unit, int digits = 4);

// For storing: parse_quantity gives back exactly `number`.
std::string format_exactly(double number, Unit unit);

}  // namespace smyle::sim
