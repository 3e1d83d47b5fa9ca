// Figures as the pages write them.
#pragma once

#include <string>

namespace smyle::tools {

double share(double part, double whole);  // From 0 to 1; zero of nothing.
std::string percent(double part, double whole);
std::string seconds_text(double seconds);
std::string joules_text(double joules);
std::string words_of(std::string key);  // "l2_leakage" as "L2 leakage".
std::string chip_value_text(std::string_view key, double number);

}  // namespace smyle::tools
