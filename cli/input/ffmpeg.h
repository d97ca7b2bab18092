// Runs ffmpeg, with no shell and no network, for what libsndfile cannot read.
#pragma once

#include "cli/input/audio_format.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
  pid_t process; ///< 0 when none is running
  int messages;
} Ffmpeg;

typedef struct {
  const char* path;   ///< NULL if the file has none
  int descriptor;     ///< Seekable
  int64_t start, end; ///< The bytes between its tags; both 0 for all
} FfmpegInput;

/// Starts decoding the first audio track to a float WAV. `seconds` may be infinite.
/// Returns the pipe that carries it, or -1 with errno set.
int ffmpeg_start(Ffmpeg* ffmpeg, FfmpegInput input, double start_seconds, double seconds);

/// Waits for ffmpeg, whose pipe must be closed or at its end. Leaves its first complaint, or
/// nothing, in `complaint`. False if it did not succeed.
bool ffmpeg_finish(Ffmpeg* ffmpeg, char* complaint, size_t size);

typedef struct {
  unsigned track_count; ///< Of audio
  double lead_seconds;  ///< Before the first track starts; a seek counts them too
  bool is_sure;         ///< Of the format
} Probe;

/// Sets the names, the stored bits and the length to what ffprobe says, if it is installed.
Probe ffmpeg_describe(FfmpegInput input, AudioFormat* format);
