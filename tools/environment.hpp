// The environment in which a program sees Smyle alone, with the user's settings.
#pragma once

#include "host/settings.hpp"
#include "platform-sim/chip/chip.hpp"
#include "tools/command.hpp"

namespace smyle::tools {

struct Variable {
  std::string name;
  std::optional<std::string> value;  // None to unset it.
};

struct Environment {
  std::vector<Variable> changes;  // To this process's, in order.
  host::Settings settings;        // As a program will read them.
  sim::Chip chip;

  // What a variable will hold. Empty if it will be unset.
  std::string value_of(const char* name) const;

  // Makes the changes here, for every program started later to inherit.
  void enter() const;
};

// One for each setting.
std::vector<Option> setting_options();

// Checks the flags, and the variables that they leave. Throws host::Error or Failure.
Environment environment_for(const Arguments& arguments);

}  // namespace smyle::tools
