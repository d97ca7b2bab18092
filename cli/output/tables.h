// The formats that are written as results arrive. A failed write shows in ferror().
#pragma once

#include "plugin/dsp/timed_note.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define PITCH_HEADER "time,f0,note,cents,clarity\n"
#define NOTES_HEADER "onset,offset,midi,name,velocity\n"
#define CHORDS_HEADER "start,end,chord\n"

void pitch_write_row(FILE* stream, double seconds, float pitch_hz, float clarity, float tuning_hz);
void note_write_row(FILE* stream, const TimedNote* note);
void chord_write_row(FILE* stream, double start_seconds, double end_seconds, const char* name);

/// A line of a label track, as Audacity imports it.
void note_write_label(FILE* stream, const TimedNote* note);

/// Writes the header at the start of the stream: once to make room, and again when the number of
/// frames is known. Rows of `bins` floats follow it. False if the stream cannot seek.
bool npy_write_header(FILE* stream, int64_t frames, uint32_t bins);
