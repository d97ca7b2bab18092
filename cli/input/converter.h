// Brings a joined stream to the rate and the channels of the first.
#pragma once

#include "cli/input/sound_file.h"

typedef struct Converter Converter;

/// NULL if the rates lie too far apart.
Converter* converter_new(const SF_INFO* from, const AudioFormat* to);
void converter_free(Converter* converter);

/// As sound_file_read().
size_t converter_read(Converter* converter, SoundFile* file, float* samples, size_t length);
