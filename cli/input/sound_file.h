// libsndfile, with its traps stepped around.
#pragma once

#include "cli/input/byte_source.h"

typedef struct {
  SNDFILE* handle;
  SF_INFO info;    ///< `frames` is 0 if the length is not stated
  bool is_cut_off; ///< The header promises more than `frames`
} SoundFile;

/// Whether this is a format that sound_file_open() can read from a pipe.
bool sound_file_can_stream(const ByteSource* source);

/// `path` may be NULL; some formats are known by their extension alone.
/// If it fails, sf_strerror(NULL) says why.
bool sound_file_open(SoundFile* file, ByteSource* source, const char* path);
void sound_file_close(SoundFile* file);

/// Reads interleaved samples, and returns how many for each channel.
size_t sound_file_read(SoundFile* file, float* samples, size_t length);

/// Such as "WAV" and "Signed 16 bit PCM".
const char* sound_file_container_name(const SoundFile* file);
const char* sound_file_encoding_name(const SoundFile* file);

/// The word length that samples are stored with; 0 if the encoding has none.
unsigned sound_file_stored_bits(const SoundFile* file);
