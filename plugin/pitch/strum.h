// Finds strings of known pitch in the spectrum of a strum.
#pragma once

#include "plugin/protocol/strings.h"

#include <stdint.h>

/// At PITCH_RATE. A second parts a string from another's overtone that is a few cents away.
enum { STRUM_SPECTRUM_SIZE = 16384 };

/// Sets the `hz` and `level_db` of each string, from a spectrum in dBFS under a Hann taper. There
/// may be up to DISPLAY_MAX_STRINGS, in any order. Partials under `gate_db` - 20 are not heard.
void strum_find(const float* levels_db, float gate_db, StringReading* strings, uint32_t count);
