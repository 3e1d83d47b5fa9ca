#pragma once

#include "support/bytes.hpp"

// Defines symbol(), which returns the file that CMake's smyle_embed() linked in under that name.
#define SMYLE_EMBEDDED(symbol)                                 \
  extern "C" const std::byte symbol##_begin[], symbol##_end[]; \
  inline ::smyle::ByteView symbol() { return {symbol##_begin, symbol##_end}; }
