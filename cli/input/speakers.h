// Which channel is which, in each container's order.
#pragma once

#include "cli/input/sound_file.h"

/// Sets the Speaker of each of the file's channels.
void speakers_find(const SoundFile* file, uint8_t* speakers);

/// Such as "centre" or "back left"; NULL if it is unknown.
const char* speaker_name(Speaker speaker);
