// The samples of a file in any format, through libsndfile or else ffmpeg.
#pragma once

#include "cli/input/audio_format.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Decoder Decoder;

/// "-" is standard input. Reports why not and returns NULL if the file cannot be decoded.
/// A file of no bytes has no samples, no channels and a rate of 0.
Decoder* decoder_open(const char* path);
void decoder_free(Decoder* decoder);

const AudioFormat* decoder_format(const Decoder* decoder);

/// Reads interleaved samples. Returns how many for each channel, and 0 at the end.
size_t decoder_read(Decoder* decoder, float* samples, size_t length);

/// After the end: warns of a file that is cut off or damaged, or reports a failed read and
/// returns false.
bool decoder_finish(Decoder* decoder);
