// Puts the plugin's notes in order of onset. Those of several voices end in any order.
#pragma once

#include "plugin/dsp/timed_note.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Transcript Transcript;

Transcript* transcript_new(bool is_polyphonic);
void transcript_free(Transcript* transcript);

/// A note that still sounds has an infinite end. It replaces what was known under its `id`.
void transcript_add(Transcript* transcript, int32_t id, TimedNote note);

bool transcript_is_sounding(const Transcript* transcript);

/// Takes the earliest note, if it has ended and no earlier one can still come. With an infinite
/// `now_seconds` it takes any.
bool transcript_take(Transcript* transcript, double now_seconds, TimedNote* note);
