#pragma once

#include <string>
#include <string_view>

namespace smyle {

// A JSON string, which is a TOML string too. Bytes that are not UTF-8 become U+FFFD, and '<' is
// escaped so that the result may stand inside an HTML script element.
std::string json_quoted(std::string_view text);

}  // namespace smyle
