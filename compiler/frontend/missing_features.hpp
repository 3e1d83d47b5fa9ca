#pragma once

#include <string>
#include <string_view>

namespace smyle::compiler {

// Clang reports a built-in of an optional feature as just an unknown name. For each such name in
// the log's errors, this gives a line that names the feature.
std::string explain_missing_features(std::string_view log);

}  // namespace smyle::compiler
