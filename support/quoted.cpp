#include "support/quoted.hpp"

#include <nlohmann/json.hpp>

namespace smyle {

std::string json_quoted(std::string_view text) {
  using nlohmann::json;
  std::string quoted;
  for (const char letter : json(text).dump(-1, ' ', false, json::error_handler_t::replace)) {
    if (letter == '<') {
      quoted += "\\u003c";
    } else if (letter == '\x7f') {  // TOML counts it as a control character.
      quoted += "\\u007f";
    } else {
      quoted += letter;
    }
  }
  return quoted;
}

}  // namespace smyle
