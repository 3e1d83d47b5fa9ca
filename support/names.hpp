// Matches what people type against the names that we know.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace smyle {

// The name that `typed` is most likely a slip for, ignoring case. Empty if none is close.
std::string_view nearest(std::string_view typed, std::span<const std::string_view> names);

// "; did you mean NAME?", to end a message with. Empty if no name is close.
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);

// Of ASCII letters alone, whatever the host program's locale.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);

}  // namespace smyle
