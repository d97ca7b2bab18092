// Tells where streams, tags and chunks begin and end. What they hold is left to the decoders.
#pragma once

#include "cli/input/byte_source.h"

typedef enum {
  CONTAINER_OTHER,
  CONTAINER_WAV, ///< RF64 too
  CONTAINER_W64,
  CONTAINER_AIFF,
  CONTAINER_CAF,
  CONTAINER_AU,
  CONTAINER_FLAC,
  CONTAINER_OGG,
  CONTAINER_MPEG, ///< Any frame may be the first, so one place in some thousands looks like it
} Container;

enum { SIGNATURE_BYTES = 16 };

/// What begins with these SIGNATURE_BYTES.
Container container_of(const uint8_t* bytes);
Container container_at(ByteSource* source, int64_t position);

bool has_text_at(ByteSource* source, int64_t position, const char* text);

/// 0 where the source has no such bytes.
uint64_t little_endian_at(ByteSource* source, int64_t position, size_t size);
uint64_t big_endian_at(ByteSource* source, int64_t position, size_t size);

/// The first position from `start` whose SIGNATURE_BYTES are accepted, or `end`.
int64_t find_place(ByteSource* source, int64_t start, int64_t end,
                   bool (*accept)(const uint8_t* bytes, const void* context), const void* context);

/// Where what follows the ID3, APE and Lyrics3 tags at `position` begins.
int64_t after_tags(ByteSource* source, int64_t position);

/// Where the ID3, APE and Lyrics3 tags that end at `end` begin.
int64_t before_tags(ByteSource* source, int64_t start, int64_t end);

/// Where what follows the chunks at `position` begins.
int64_t after_chunks(ByteSource* source, int64_t position, Container container);

/// Where the contents of a chunk of the WAV at `start` begin; 0 if it has none before `limit`.
int64_t find_wav_chunk(ByteSource* source, int64_t start, int64_t limit, const char* name);

/// Whether a file begins there in one of the usual formats that libsndfile does not read.
bool is_ffmpegs_file_at(ByteSource* source, int64_t position);

/// Where another file begins that was joined to the one at `start`; 0 if none does. It is for the
/// formats whose decoder would not show that: AIFF, CAF, MP4, WMA and some lossless ones.
int64_t find_joined_file(ByteSource* source, int64_t start);

bool is_all_zeros(ByteSource* source, int64_t start, int64_t end);

/// Whether what begins at `position` is text, in any common encoding.
bool is_text_at(ByteSource* source, int64_t position);
