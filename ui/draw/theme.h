// The colours of everything but the spectrogram itself.
#pragma once

#include <stdint.h>

/// 0xAARRGGBB, not premultiplied.
typedef uint32_t Colour;

#define COLOUR_PANEL 0xFF14161CU
#define COLOUR_RAISED 0xFF1F222BU
#define COLOUR_HOVER 0xFF2B2F3BU
#define COLOUR_SELECTED 0xFF39404FU
#define COLOUR_WELL 0xFF0C0D12U ///< Behind curves, and where a spectrogram has no data
#define COLOUR_TICK 0xFF4A5162U
#define COLOUR_GRID 0xFFAAB8E0U ///< Only ever used faded
#define COLOUR_GRID_LINE 0x12AAB8E0U

#define COLOUR_HAIRLINE 0x59E8EBF2U ///< Through the pointer

#define COLOUR_TEXT 0xFFE8EBF2U
#define COLOUR_TEXT_DIM 0xFF929AADU
#define COLOUR_TEXT_FAINT 0xFF626A7DU

#define COLOUR_PITCH 0xFF5CE6F0U ///< Cyan, the one hue that the colour map never comes near
#define COLOUR_IN_TUNE 0xFF62E39AU
#define COLOUR_WARNING 0xFFFFB454U

#define COLOUR_WHITE_KEY 0xFF959CADU
#define COLOUR_MIDDLE_C 0xFFC6CBD8U
#define COLOUR_BLACK_KEY 0xFF171920U

/// `colour` with an opacity from 0 to 1 in place of its own.
static inline Colour faded(Colour colour, double opacity) {
  return (colour & 0xFFFFFFU) | (Colour)(opacity * 255) << 24;
}
