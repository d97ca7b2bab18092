// Finds the audio that lies past the place where a decoder stopped.
//
// One rule covers joined streams, stale headers and damage: every byte must be accounted for. What
// a decoder leaves is a tag, a chunk, more of the same stream or a new one, or else it is unread.
#pragma once

#include "cli/input/sound_file.h"

typedef enum {
  SEQUEL_NONE,
  SEQUEL_NEW_STREAM,
  SEQUEL_PAST_HEADER, ///< More samples than the header states
  SEQUEL_PAST_DAMAGE,
} SequelKind;

typedef struct {
  SequelKind kind;
  int64_t missing_samples; ///< That the stream states and does not have
  int64_t gap_samples;     ///< That the damage took, where the stream tells
  int64_t unread_bytes;    ///< Negative if a pipe's rest could not be kept
  bool is_cut_off;         ///< By an amount that it does not state
} Sequel;

/// `file` has given its last sample. Unless there is no sequel, it is then open on that.
Sequel resume(SoundFile* file);

/// Opens the first MPEG frame that is near `start`.
bool resume_at_mpeg_frame(SoundFile* file, ByteSource* source, int64_t start);
