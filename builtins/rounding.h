// Directed rounding, made from the rounding to nearest that both devices have.
#pragma once

#include "builtins/overloads.h"

typedef enum { rounding_rtz, rounding_rtp, rounding_rtn } Rounding;

// These call DEFINE(T, N, MODE, ...), where MODE is the suffix of a built-in's name.
#define DIRECTED_MODES(T, N, DEFINE, ...)       \
  DEFINE(T, N, _rtz __VA_OPT__(, ) __VA_ARGS__) \
  DEFINE(T, N, _rtp __VA_OPT__(, ) __VA_ARGS__) \
  DEFINE(T, N, _rtn __VA_OPT__(, ) __VA_ARGS__)
#define NAMED_MODES(T, N, DEFINE, ...)          \
  DEFINE(T, N, _rte __VA_OPT__(, ) __VA_ARGS__) \
  DIRECTED_MODES(T, N, DEFINE __VA_OPT__(, ) __VA_ARGS__)
#define ALL_MODES(T, N, DEFINE, ...)       \
  DEFINE(T, N, __VA_OPT__(, ) __VA_ARGS__) \
  NAMED_MODES(T, N, DEFINE __VA_OPT__(, ) __VA_ARGS__)

// What to add to the bits of a result rounded to nearest, which lies above or below the exact
// value or neither. Neighbouring bit patterns are neighbouring magnitudes, from zero to infinity.
HELPER int rounding_step(Rounding rounding, bool negative, bool above, bool below) {
  const bool too_small = negative ? above : below;
  const bool too_large = negative ? below : above;
  const bool away_from_zero = rounding == (negative ? rounding_rtn : rounding_rtp);
  return away_from_zero ? too_small : -too_large;
}

// The vector forms of a conversion, whose name changes with the width.
#define CONVERT_BY_COMPONENT(From, N, mode, To)                    \
  BUILTIN To##N convert_##To##N##mode(From##N x) {                 \
    return (To##N)(CONVERT(To, LOW_WIDTH_##N, mode)(LOW(N, x)),    \
                   CONVERT(To, HIGH_WIDTH_##N, mode)(HIGH(N, x))); \
  }
#define CONVERT(To, N, mode) PASTE(PASTE(convert_##To, N), mode)
#define LOW_WIDTH_2
#define LOW_WIDTH_3 2
#define LOW_WIDTH_4 2
#define LOW_WIDTH_8 4
#define LOW_WIDTH_16 8
#define HIGH_WIDTH_2
#define HIGH_WIDTH_3
#define HIGH_WIDTH_4 2
#define HIGH_WIDTH_8 4
#define HIGH_WIDTH_16 8
