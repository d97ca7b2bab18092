// One stream through libsndfile, with its traps stepped around.
#pragma once

#include "cli/input/audio_format.h"
#include "cli/input/byte_range.h"
#include "cli/input/landmarks.h"

/// A FLAC's mark and its STREAMINFO.
enum { FLAC_HEADER_BYTES = 42 };

/// It must stay in place while it is open. Counts of samples are for each channel.
typedef struct {
  SNDFILE* handle; ///< NULL when closed
  SF_INFO info;
  Container container;
  int outer_type; ///< libsndfile's name for the container, even if only what it holds is open
  ByteRange bytes;
  int64_t audio_start; ///< In the source; exact for plain samples
  int64_t stated;      ///< Samples that the header promises; -1 if it does not say
  int64_t done;        ///< Samples that were read or passed
  bool lacks_end;      ///< It is cut off, though `stated` does not show that
  bool has_failed;     ///< The decoder gave up
  bool has_skipped;    ///< In the last read, the decoder passed over damage
  bool has_hole;       ///< Its decoder will pass over damage, and not say so
  double hole_seconds; ///< Into the stream
  int64_t chunks_end;  ///< Of a W64: where its header says that the file ends
  uint8_t flac_header[FLAC_HEADER_BYTES]; ///< Kept, since a pipe forgets it
} SoundFile;

/// Opens what begins at `start`, by its content. If it fails, sf_strerror(NULL) says why.
/// A pipe that has not ended must hold what sound_file_can_stream() accepts.
bool sound_file_open(SoundFile* file, ByteSource* source, int64_t start);
bool sound_file_can_stream(ByteSource* source);

/// Opens the bytes from `start` to `end` as plain samples. `info` names their format.
/// `file` is all zeros, or the stream that they belong to.
bool sound_file_open_raw(SoundFile* file, ByteSource* source, int64_t start, int64_t end,
                         SF_INFO info);

/// Opens `file->bytes` as they are set up.
bool sound_file_open_range(SoundFile* file);

/// Lets libsndfile guess a headerless format from the extension.
bool sound_file_open_by_name(SoundFile* file, ByteSource* source, const char* path);

void sound_file_close(SoundFile* file);

/// Reads interleaved samples, and returns how many; 0 at the end. Of plain samples on a pipe it
/// takes those that have arrived.
size_t sound_file_read(SoundFile* file, float* samples, size_t length);

/// Passes over up to `length` samples without decoding them, if it can, and returns how many.
int64_t sound_file_skip(SoundFile* file, int64_t length);

/// The size of one sample of all channels, if they are stored plainly; else 0.
int64_t sound_file_sample_bytes(const SoundFile* file);

/// The format of its plain samples, for sound_file_open_raw().
SF_INFO sound_file_raw_info(const SoundFile* file);

/// Sets all but the speakers.
void sound_file_describe(const SoundFile* file, AudioFormat* format);
