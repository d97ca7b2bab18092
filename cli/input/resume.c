#include "cli/input/resume.h"

#include <string.h>

enum {
  /// A decoder of packed samples may leave so much of its stream's last block or page.
  PACKED_SLACK_BYTES = 4096,
  /// An MP3's last frames may be padding, which its decoder leaves.
  MPEG_PADDING_SAMPLES = 3 * 1152,
  /// So few stray bytes after plain samples are no audio.
  PLAIN_SLACK_BYTES = 16,
  /// Nor are zeros that fill a disk sector.
  SECTOR_BYTES = 4096,
  /// A decoder may have read this far past where it stopped.
  READ_AHEAD_BYTES = PIPE_MEMORY_BYTES / 2,
  /// A longer gap in a FLAC of no stated length is more likely a false frame.
  LONGEST_GAP_SECONDS = 600,
};

#define WRAP_BYTES (INT64_C(1) << 32)

static bool has_chunks(Container container) {
  return container == CONTAINER_WAV || container == CONTAINER_AIFF || container == CONTAINER_CAF;
}

/// Passes over what belongs to a sound file and is no audio.
static int64_t after_trimmings(const SoundFile* file, int64_t position) {
  ByteSource* const source = file->bytes.source;
  position = position < file->chunks_end ? file->chunks_end : position;
  for (int64_t before = -1; position > before;) {
    before = position;
    // One byte pads audio or a chunk of odd length.
    const bool is_padded = has_chunks(file->container) && position % 2 &&
                           (container_at(source, position + 1) == CONTAINER_WAV ||
                            after_tags(source, position + 1) > position + 1);
    position = after_tags(source, position + is_padded);
    position =
        has_chunks(file->container) ? after_chunks(source, position, file->container) : position;
  }
  return position;
}

/// Where the source's audio ends at the latest.
static int64_t last_end(const SoundFile* file) {
  ByteSource* const source = file->bytes.source;
  return byte_source_is_endless(source)
             ? ENDLESS_BYTES
             : before_tags(source, file->bytes.start, byte_source_length(source));
}

/// Any bytes may look like one frame, and the decoder takes that. A few in a row are no accident.
static bool has_mpeg_frames(SoundFile* trial) {
  enum { SAMPLES = 4 * 1152 };
  float samples[2 * SAMPLES];
  const size_t got = sound_file_read(trial, samples, SAMPLES);
  return got == SAMPLES ? !trial->has_skipped : got > 0 && trial->done == trial->stated;
}

static bool open_stream_at(SoundFile* file, int64_t position) {
  SoundFile trial = {0};
  const bool is_stream = sound_file_open(&trial, file->bytes.source, position) &&
                         (trial.container != CONTAINER_MPEG || has_mpeg_frames(&trial));
  sound_file_close(&trial);
  return is_stream && sound_file_open(file, file->bytes.source, position);
}

/// A WAV's sizes have 32 bits, so a larger one states what is left over.
static int64_t unwrapped_end(const SoundFile* file, int64_t stated_end, int64_t end) {
  const int64_t sample_bytes = sound_file_sample_bytes(file);
  const int64_t wraps = (end - stated_end) / WRAP_BYTES;
  int64_t unwrapped = stated_end + wraps * WRAP_BYTES + sample_bytes - 1;
  unwrapped -= (unwrapped - stated_end) % sample_bytes;
  const bool fits = wraps && end < ENDLESS_BYTES && unwrapped <= end;
  return fits && after_trimmings(file, unwrapped) + PLAIN_SLACK_BYTES >= end ? unwrapped : end;
}

static void resume_plain(SoundFile* file, Sequel* sequel) {
  ByteSource* const source = file->bytes.source;
  const int64_t stop = file->audio_start + file->done * sound_file_sample_bytes(file);
  const bool was_raw = (file->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_RAW;
  if (was_raw || sequel->missing_samples) {
    return;
  }
  byte_source_ready(source, stop + READ_AHEAD_BYTES); // Finds a pipe's end, if only tags are left
  const int64_t rest = after_trimmings(file, stop);
  const bool is_new = container_at(source, rest) != CONTAINER_OTHER &&
                      (container_at(source, rest) != CONTAINER_MPEG || rest > stop);
  const bool is_foreign = is_text_at(source, rest) || is_ffmpegs_file_at(source, rest);
  const bool is_complete = !(is_new || is_foreign || rest > stop) || byte_source_reach_end(source);
  const int64_t end = last_end(file);
  if (end - rest < PLAIN_SLACK_BYTES ||
      (end - rest < SECTOR_BYTES && is_all_zeros(source, rest, end))) {
    return;
  }
  if (is_complete && is_new && open_stream_at(file, rest)) {
    sequel->kind = SEQUEL_NEW_STREAM;
  } else if (is_complete && !is_foreign &&
             sound_file_open_raw(file, source, rest > stop + 1 && file->done == 0 ? rest : stop,
                                 unwrapped_end(file, stop, end), sound_file_raw_info(file))) {
    sequel->kind = SEQUEL_PAST_HEADER;
  } else {
    sequel->unread_bytes = end - rest;
  }
}

/// The sample that a FLAC frame says it begins with. Its number is coded as UTF-8 is.
static int64_t flac_frame_start(const uint8_t* frame, int64_t block_samples) {
  enum { NUMBER = 4, MAX_NUMBER_BYTES = 7 };
  int length = 0;
  for (; length < MAX_NUMBER_BYTES && (frame[NUMBER] << length & 0x80); ++length) {
  }
  int64_t number = frame[NUMBER] & 0x7F >> length;
  for (int i = 1; i < length; ++i) {
    number = number << 6 | (frame[NUMBER + i] & 0x3F);
  }
  const bool counts_samples = frame[1] & 1;
  return counts_samples ? number : number * block_samples;
}

/// Puts the stream's own header, less its length and tags, before the frame at `position`.
static bool open_flac_frame(SoundFile* file, int64_t position) {
  enum { IS_LAST_BLOCK = 4, LENGTH = 21, LENGTH_BYTES = 5 };
  float first_sample[MAX_FILE_CHANNELS];
  SoundFile trial = {
      .bytes = {file->bytes.source, position, file->bytes.end, .prefix_size = FLAC_HEADER_BYTES}};
  memcpy(trial.bytes.prefix, file->flac_header, FLAC_HEADER_BYTES);
  trial.bytes.prefix[IS_LAST_BLOCK] |= 0x80;
  trial.bytes.prefix[LENGTH] &= 0xF0;
  memset(trial.bytes.prefix + LENGTH + 1, 0, LENGTH_BYTES - 1);
  const bool is_frame = sound_file_open_range(&trial) &&
                        sound_file_read(&trial, first_sample, 1) == 1 && !trial.has_failed;
  sound_file_close(&trial);
  if (is_frame) {
    file->bytes = trial.bytes;
  }
  return is_frame && sound_file_open_range(file);
}

static bool resume_flac_at(SoundFile* file, int64_t position, Sequel* sequel) {
  enum { BLOCK_SAMPLES = 10 };
  uint8_t frame[SIGNATURE_BYTES] = {0};
  byte_source_read(file->bytes.source, position, frame, sizeof frame);
  const int64_t first = flac_frame_start(frame, file->flac_header[BLOCK_SAMPLES] << 8 |
                                                    file->flac_header[BLOCK_SAMPLES + 1]);
  const int64_t stated = file->stated;
  const int64_t limit =
      stated < 0 ? file->done + (int64_t)LONGEST_GAP_SECONDS * file->info.samplerate : stated;
  if (first < file->done || first >= limit || !open_flac_frame(file, position)) {
    return false;
  }
  *sequel = (Sequel){SEQUEL_PAST_DAMAGE, .gap_samples = first - file->done};
  file->stated = stated;
  file->done = first;
  return true;
}

static bool is_flac_frame(const uint8_t* bytes) {
  return bytes[0] == 0xFF && (bytes[1] & 0xFE) == 0xF8;
}

static bool is_damaged(const SoundFile* file) {
  return file->has_failed || file->done < file->stated;
}

static bool may_begin_sequel(const uint8_t* bytes, const void* context) {
  const SoundFile* const file = context;
  if (file->container == CONTAINER_FLAC && is_flac_frame(bytes)) {
    return is_damaged(file);
  }
  const Container container = container_of(bytes);
  return container == CONTAINER_MPEG ? file->bytes.hides_end : container != CONTAINER_OTHER;
}

/// Looks from `start`. What lies before `stop` has been seen, so there only a stream's own kind
/// counts: its tags may hold another's header.
static bool search(SoundFile* file, int64_t start, int64_t stop, int64_t end, Sequel* sequel) {
  ByteSource* const source = file->bytes.source;
  const bool was_lost = file->has_failed && file->bytes.hides_end;
  const bool was_flac = file->container == CONTAINER_FLAC;
  for (int64_t at = start; (at = find_place(source, at, end, may_begin_sequel, file)) < end; ++at) {
    const Container container = container_at(source, at);
    if (was_flac && has_text_at(source, at, "\xFF")) {
      if (resume_flac_at(file, at, sequel)) {
        return true;
      }
    } else if ((at >= stop || container == file->container) && open_stream_at(file, at)) {
      *sequel = was_lost ? (Sequel){.kind = SEQUEL_PAST_DAMAGE} : *sequel;
      sequel->is_cut_off &= !was_flac; // Its decoder may only have tripped over the next header
      sequel->kind = was_lost ? SEQUEL_PAST_DAMAGE : SEQUEL_NEW_STREAM;
      return true;
    }
  }
  return false;
}

/// Puts the WAV's header, with a size that covers them, before the blocks that it left out.
static bool reopen_packed_wav(SoundFile* file, int64_t stop, int64_t end) {
  ByteRange* const bytes = &file->bytes;
  const int64_t data = find_wav_chunk(bytes->source, bytes->start, end, "data");
  const int64_t header_bytes = data - bytes->start;
  if (file->container != CONTAINER_WAV || !data || header_bytes > MAX_PREFIX_BYTES) {
    return false;
  }
  bytes->prefix_size =
      byte_source_read(bytes->source, bytes->start, bytes->prefix, (size_t)header_bytes);
  memset(bytes->prefix + header_bytes - 4, 0xFF, 4);
  bytes->start = data + (int64_t)little_endian_at(bytes->source, data - 4, 4);
  bytes->end = end;
  file->done = 0;
  return bytes->start <= stop && sound_file_open_range(file);
}

/// Where a decoder of packed samples stopped. It may round a WAV's last block up.
static int64_t packed_stop(const SoundFile* file) {
  const ByteRange* const bytes = &file->bytes;
  const int64_t stop = file->container == CONTAINER_OGG && !file->has_failed
                           ? bytes->end
                           : byte_range_position(bytes);
  const int64_t data = file->container == CONTAINER_WAV && !bytes->prefix_size
                           ? find_wav_chunk(bytes->source, bytes->start, stop, "data")
                           : 0;
  const int64_t data_end = data + (int64_t)little_endian_at(bytes->source, data - 4, 4);
  return data && data_end < stop ? data_end : stop;
}

static bool is_mpeg_padding(const SoundFile* file, int64_t stop, int64_t bytes) {
  return file->bytes.hides_end && file->done == file->stated &&
         bytes * file->done <= MPEG_PADDING_SAMPLES * (stop - file->bytes.start);
}

static void resume_packed(SoundFile* file, Sequel* sequel) {
  ByteSource* const source = file->bytes.source;
  sequel->is_cut_off |= file->has_failed && file->container == CONTAINER_FLAC;
  if (!byte_source_reach_end(source)) {
    sequel->unread_bytes = -1;
    return;
  }
  const int64_t stop = packed_stop(file);
  const int64_t end = last_end(file);
  const int64_t rest = after_trimmings(file, stop);
  const bool reads_ahead = file->container == CONTAINER_FLAC;
  const int64_t seen =
      stop - READ_AHEAD_BYTES > file->bytes.start ? stop - READ_AHEAD_BYTES : file->bytes.start + 1;
  if (!reads_ahead && (rest >= end || is_mpeg_padding(file, stop, end - rest))) {
    return;
  }
  if (!reads_ahead && !is_damaged(file) && container_at(source, rest) != CONTAINER_OTHER &&
      open_stream_at(file, rest)) {
    sequel->kind = SEQUEL_NEW_STREAM;
  } else if (!search(file, reads_ahead ? seen : rest, stop, end, sequel) &&
             end - rest > PACKED_SLACK_BYTES && !is_all_zeros(source, rest, end)) {
    const bool goes_on = !is_damaged(file) && reopen_packed_wav(file, stop, end);
    sequel->kind = goes_on ? SEQUEL_PAST_HEADER : SEQUEL_NONE;
    // What is left of a cut-off stream's last page is no news.
    sequel->unread_bytes =
        goes_on || (sequel->is_cut_off && end - rest < READ_AHEAD_BYTES) ? 0 : end - rest;
  }
}

Sequel resume(SoundFile* file) {
  Sequel sequel = {.missing_samples = file->stated > file->done ? file->stated - file->done : 0,
                   .is_cut_off = file->lacks_end};
  (sound_file_sample_bytes(file) ? resume_plain : resume_packed)(file, &sequel);
  return sequel;
}

bool resume_at_mpeg_frame(SoundFile* file, ByteSource* source, int64_t start) {
  Sequel sequel = {0};
  *file = (SoundFile){.bytes = {.source = source, .hides_end = true}};
  return search(file, start, start, start + PACKED_SLACK_BYTES, &sequel);
}
