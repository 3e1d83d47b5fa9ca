#pragma once

#include <span>
#include <string>

#include "support/bytes.hpp"

namespace smyle::host {

// Formats one printf call of a kernel. compiler::PrintfArgument describes the record.
std::string format_printf(ByteView record, std::span<const std::string> strings);

}  // namespace smyle::host
