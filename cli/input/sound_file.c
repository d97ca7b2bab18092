#include "cli/input/sound_file.h"

#include "cli/input/mpeg_remarks.h"
#include "cli/input/ogg_extent.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/// A read of MPEG audio that fails loses all it had, so each takes no more than one frame.
enum { MPEG_READ_SAMPLES = 576 };

typedef struct {
  int code;
  unsigned stored_bits;
  unsigned plain_bytes; ///< 0 if samples are packed
  float full_scale;
} Encoding;

static Encoding encoding_of(const SoundFile* file) {
  static const Encoding encodings[] = {
      {SF_FORMAT_PCM_S8, 8, 1, 1 - 0x1p-7F},
      {SF_FORMAT_PCM_U8, 8, 1, 1 - 0x1p-7F},
      {SF_FORMAT_PCM_16, 16, 2, 1 - 0x1p-15F},
      {SF_FORMAT_PCM_24, 24, 3, 1 - 0x1p-23F},
      {SF_FORMAT_PCM_32, 32, 4, 1 - 0x1p-23F},
      {SF_FORMAT_FLOAT, 32, 4, 1},
      {SF_FORMAT_DOUBLE, 64, 8, 1},
      {SF_FORMAT_ULAW, 0, 1, 32124 * 0x1p-15F},
      {SF_FORMAT_ALAW, 0, 1, 32256 * 0x1p-15F},
      {SF_FORMAT_ALAC_16, 16, 0, 1 - 0x1p-15F},
      {SF_FORMAT_ALAC_20, 20, 0, 1 - 0x1p-19F},
      {SF_FORMAT_ALAC_24, 24, 0, 1 - 0x1p-23F},
      {SF_FORMAT_ALAC_32, 32, 0, 1 - 0x1p-23F},
  };
  for (size_t i = 0; i < sizeof encodings / sizeof *encodings; ++i) {
    if (encodings[i].code == (file->info.format & SF_FORMAT_SUBMASK)) {
      return encodings[i];
    }
  }
  return (Encoding){.full_scale = 1};
}

static bool is_mpeg(const SoundFile* file) {
  const int code = file->info.format & SF_FORMAT_SUBMASK;
  return code >= SF_FORMAT_MPEG_LAYER_I && code <= SF_FORMAT_MPEG_LAYER_III;
}

int64_t sound_file_sample_bytes(const SoundFile* file) {
  const bool is_plain = file->outer_type == SF_FORMAT_RAW ||
                        (file->container != CONTAINER_OTHER && file->container != CONTAINER_FLAC);
  return is_plain ? encoding_of(file).plain_bytes * (int64_t)file->info.channels : 0;
}

SF_INFO sound_file_raw_info(const SoundFile* file) {
  const bool is_swapped = sf_command(file->handle, SFC_RAW_DATA_NEEDS_ENDSWAP, NULL, 0);
  const bool is_big = is_swapped == (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  SF_INFO raw = file->info;
  raw.format = SF_FORMAT_RAW | (is_big ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE) |
               (raw.format & SF_FORMAT_SUBMASK);
  return raw;
}

static bool decode(SoundFile* file, SF_INFO info) {
  sound_file_close(file);
  const MpegRemarks remarks = mpeg_remarks_begin();
  file->info = info;
  file->handle = byte_range_decode(&file->bytes, &file->info);
  mpeg_remarks_end(remarks);
  file->audio_start = byte_range_position(&file->bytes);
  file->stated = file->info.frames < SF_COUNT_MAX ? file->info.frames : -1;
  file->has_failed = false;
  if (file->handle && !file->outer_type) {
    file->outer_type = file->info.format & SF_FORMAT_TYPEMASK;
  }
  return file->handle;
}

bool sound_file_open_range(SoundFile* file) {
  return decode(file, (SF_INFO){0});
}

bool sound_file_open_raw(SoundFile* file, ByteSource* source, int64_t start, int64_t end,
                         SF_INFO info) {
  file->bytes = (ByteRange){.source = source, .start = start, .end = end};
  file->done = 0;
  const bool is_open = decode(file, info);
  file->stated = end == ENDLESS_BYTES ? -1 : file->stated;
  return is_open;
}

bool sound_file_open_by_name(SoundFile* file, ByteSource* source, const char* path) {
  sound_file_close(file);
  const int64_t end = byte_source_length(source);
  *file = (SoundFile){.bytes = {.source = source, .start = end, .end = end}, .stated = -1};
  file->handle = sf_open(path, SFM_READ, &file->info);
  file->outer_type = file->info.format & SF_FORMAT_TYPEMASK;
  return file->handle;
}

/// Writers that cannot seek back state about 2 GB, or all ones.
static bool is_placeholder(int64_t size) {
  return (size >= 0x7EFF0000 && size <= 0x80000000) || (size >= 0xFFFF0000 && size <= UINT32_MAX) ||
         size > ENDLESS_BYTES / 4;
}

/// Of a WAV; else 0.
static int64_t find_data(const SoundFile* file) {
  return file->container == CONTAINER_WAV
             ? find_wav_chunk(file->bytes.source, file->bytes.start, file->bytes.end, "data")
             : 0;
}

static int64_t data_size(const SoundFile* file, int64_t data) {
  return (int64_t)little_endian_at(file->bytes.source, data - 4, 4);
}

/// With no length in its header, MPEG audio would end at a guess made from the size of the file.
static bool open_mpeg(SoundFile* file) {
  const int64_t data = find_data(file);
  if (data) {
    const int64_t end = data + data_size(file, data);
    file->lacks_end = end > file->bytes.end && !is_placeholder(end - data);
    file->bytes.start = after_tags(file->bytes.source, data);
    file->bytes.end = end > data && end < file->bytes.end ? end : file->bytes.end;
  }
  file->bytes.hides_end = true;
  return sound_file_open_range(file);
}

/// Decoders of packed samples would make up silence past the end, so they must know where it is.
static bool reopen_packed(SoundFile* file) {
  const int64_t data = find_data(file);
  const bool is_sized = !(data && is_placeholder(data_size(file, data)));
  if (data && is_sized && data + data_size(file, data) < file->bytes.end) {
    file->bytes.end = data + data_size(file, data);
  }
  const bool was_open = file->handle || sound_file_open_range(file);
  const int64_t stated = was_open && is_sized && file->stated < UINT32_MAX ? file->stated : -1;
  file->bytes.seems_endless = false;
  const bool is_open = sound_file_open_range(file);
  file->stated = stated > file->stated ? stated : file->stated;
  return is_open;
}

/// libsndfile makes nothing of that in some files, and reads on in silence.
static bool states_no_audio(const SoundFile* file) {
  enum { AIFF_FIELDS_BYTES = 8 };
  const int64_t size_end =
      file->audio_start - (file->container == CONTAINER_AIFF) * AIFF_FIELDS_BYTES;
  const char* const name = file->container == CONTAINER_AIFF ? "SSND" : "data";
  return has_text_at(file->bytes.source, size_end - 8, name) && data_size(file, size_end) == 0;
}

/// libsndfile shortens the length that a header states to what is there. Shown a file that goes on,
/// it tells what the header says.
static bool open_sized(SoundFile* file) {
  ByteRange* const bytes = &file->bytes;
  const int64_t joined = find_joined_file(bytes->source, bytes->start);
  const int64_t end = joined ? joined : bytes->end;
  const bool is_live = end == ENDLESS_BYTES;
  bytes->seems_endless = true;
  // What follows a WAV's audio could only confuse it, or keep it waiting.
  const int64_t data = find_data(file);
  const bool has_format = data && find_wav_chunk(bytes->source, bytes->start, data, "fmt ");
  bytes->end = is_live || has_format ? data : end;
  const int64_t sample_bytes = sound_file_open_range(file) ? sound_file_sample_bytes(file) : 0;
  bytes->end = end;
  if (!sample_bytes) {
    return !is_live && reopen_packed(file);
  }
  if (!is_live && states_no_audio(file)) {
    file->stated = 0;
  }
  const bool is_unsized = file->stated < 0 || file->stated > ENDLESS_BYTES / sample_bytes ||
                          is_placeholder(file->stated * sample_bytes) ||
                          (is_live && file->stated == 0);
  return !is_unsized || sound_file_open_raw(file, bytes->source, file->audio_start, end,
                                            sound_file_raw_info(file));
}

static bool open_w64(SoundFile* file) {
  enum {
    FILE_SIZE = 16,
    FORMAT_CHUNK = 40,
    FORMAT_TAG = 64,
    SUBFORMAT = 88,
    ALIGNMENT = 8,
    CHUNK_HEADER = 24
  };
  ByteRange* const bytes = &file->bytes;
  const uint64_t size = little_endian_at(bytes->source, bytes->start + FILE_SIZE, 8);
  file->lacks_end = size < ENDLESS_BYTES && (int64_t)size > bytes->end - bytes->start + ALIGNMENT;
  const int64_t chunks_end = size < ENDLESS_BYTES ? bytes->start + (int64_t)size : 0;
  // libsndfile takes every extensible W64 for integers. Its plain format tag is read rightly.
  if (has_text_at(bytes->source, bytes->start + FORMAT_CHUNK, "fmt ") &&
      has_text_at(bytes->source, bytes->start + FORMAT_TAG, "\xFE\xFF") &&
      has_text_at(bytes->source, bytes->start + SUBFORMAT, "\x03")) {
    bytes->prefix_size =
        byte_source_read(bytes->source, bytes->start, bytes->prefix, FORMAT_TAG + 2);
    byte_source_read(bytes->source, bytes->start + SUBFORMAT, bytes->prefix + FORMAT_TAG, 2);
    bytes->start += (int64_t)bytes->prefix_size;
  }
  if (!sound_file_open_range(file)) {
    return false;
  }
  // It also takes all that follows for audio, whatever the chunk's size says.
  const int64_t sample_bytes = sound_file_sample_bytes(file);
  const uint64_t data_bytes =
      little_endian_at(bytes->source, file->audio_start - 8, 8) - CHUNK_HEADER;
  if (sample_bytes && data_bytes < (uint64_t)(file->stated * sample_bytes)) {
    file->stated = (int64_t)data_bytes / sample_bytes;
    file->chunks_end = chunks_end;
  }
  return true;
}

/// libsndfile knows an Ogg stream's length only if its last page ends the file.
static bool open_ogg(SoundFile* file) {
  enum { OPUS_GRANULE_RATE = 48000 };
  ByteRange* const bytes = &file->bytes;
  const OggExtent extent = find_ogg_extent(bytes->source, bytes->start, bytes->end);
  bytes->end = extent.end;
  file->lacks_end = !extent.has_ending;
  if (!sound_file_open_range(file)) {
    return false;
  }
  const bool is_opus = (file->info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS;
  file->has_hole = extent.damage_granule >= 0;
  file->hole_seconds =
      (double)extent.damage_granule / (is_opus ? OPUS_GRANULE_RATE : file->info.samplerate);
  return true;
}

static bool open_container(SoundFile* file) {
  switch (file->container) {
  case CONTAINER_WAV:
  case CONTAINER_AIFF:
  case CONTAINER_CAF:
  case CONTAINER_AU:
    return open_sized(file);
  case CONTAINER_W64:
    return open_w64(file);
  case CONTAINER_OGG:
    return open_ogg(file);
  case CONTAINER_MPEG:
    return open_mpeg(file);
  case CONTAINER_FLAC:
    byte_source_read(file->bytes.source, file->bytes.start, file->flac_header, FLAC_HEADER_BYTES);
    break;
  case CONTAINER_OTHER:
    break;
  }
  return sound_file_open_range(file);
}

bool sound_file_open(SoundFile* file, ByteSource* source, int64_t start) {
  const int64_t end = byte_source_is_endless(source)
                          ? ENDLESS_BYTES
                          : before_tags(source, start, byte_source_length(source));
  sound_file_close(file);
  *file = (SoundFile){.container = container_at(source, start),
                      .bytes = {.source = source, .start = start, .end = end}};
  if (!open_container(file) || (is_mpeg(file) && !file->bytes.hides_end && !open_mpeg(file))) {
    sound_file_close(file);
  }
  return file->handle;
}

bool sound_file_can_stream(ByteSource* source) {
  const Container container = container_at(source, 0);
  return container == CONTAINER_FLAC ||
         (container == CONTAINER_WAV && find_wav_chunk(source, 0, PIPE_HEAD_BYTES / 2, "data"));
}

void sound_file_close(SoundFile* file) {
  if (file->handle) {
    sf_close(file->handle);
    file->handle = NULL;
  }
}

static size_t read_once(SoundFile* file, float* samples, size_t length) {
  const int64_t left = file->stated < 0 ? INT64_MAX : file->stated - file->done;
  const int64_t wanted = (int64_t)length < left ? (int64_t)length : left;
  if (wanted <= 0 || file->has_failed) {
    return 0;
  }
  const sf_count_t got = sf_readf_float(file->handle, samples, wanted);
  file->has_failed = sf_error(file->handle);
  file->done += got > 0 ? got : 0;
  return got > 0 ? (size_t)got : 0;
}

static size_t read_mpeg(SoundFile* file, float* samples, size_t length) {
  const MpegRemarks remarks = mpeg_remarks_begin();
  size_t done = 0;
  for (size_t got = 1; got && done < length; done += got) {
    const size_t wanted = length - done < MPEG_READ_SAMPLES ? length - done : MPEG_READ_SAMPLES;
    got = read_once(file, samples + done * (size_t)file->info.channels, wanted);
  }
  file->has_skipped = mpeg_remarks_end(remarks) && done == length;
  return done;
}

size_t sound_file_read(SoundFile* file, float* samples, size_t length) {
  ByteSource* const source = file->bytes.source;
  const int64_t sample_bytes = sound_file_sample_bytes(file);
  if (sample_bytes && byte_source_is_endless(source) && file->done != file->stated) {
    const size_t ready =
        (size_t)(byte_source_ready(source, byte_range_position(&file->bytes)) / sample_bytes);
    length = ready >= length ? length : ready ? ready : 1;
  }
  return (is_mpeg(file) ? read_mpeg : read_once)(file, samples, length);
}

int64_t sound_file_skip(SoundFile* file, int64_t length) {
  const int64_t sample_bytes = sound_file_sample_bytes(file);
  const int64_t present =
      sample_bytes ? (file->bytes.end - file->audio_start) / sample_bytes : file->stated;
  const int64_t last = (present < file->stated ? present : file->stated) - 1;
  const int64_t target = length < last ? length : last;
  if (file->done || target <= 0 || !file->info.seekable ||
      !byte_source_is_file(file->bytes.source)) {
    return 0;
  }
  const MpegRemarks remarks = mpeg_remarks_begin();
  const bool is_there = sf_seek(file->handle, target, SEEK_SET) == target;
  mpeg_remarks_end(remarks);
  // A seek into damage leaves the decoder unfit to go on.
  if (!is_there && !sample_bytes && !sound_file_open_range(file)) {
    file->has_failed = true;
  }
  file->done = is_there ? target : 0;
  return file->done;
}

static const char* format_name(int format) {
  SF_FORMAT_INFO info = {.format = format};
  return sf_command(NULL, SFC_GET_FORMAT_INFO, &info, sizeof info) == 0 ? info.name : "unknown";
}

void sound_file_describe(const SoundFile* file, AudioFormat* format) {
  // libsndfile's names read like "WAV (Microsoft)".
  const char* const container = format_name(file->outer_type);
  const char* const remark = strstr(container, " (");
  snprintf(format->container, sizeof format->container, "%.*s",
           (int)(remark ? (size_t)(remark - container) : strlen(container)), container);
  snprintf(format->encoding, sizeof format->encoding, "%s",
           format_name(file->info.format & SF_FORMAT_SUBMASK));
  format->stored_bits = encoding_of(file).stored_bits;
  format->full_scale = encoding_of(file).full_scale;
  format->sample_rate = (unsigned)file->info.samplerate;
  format->channels = (unsigned)file->info.channels;
  format->stated_seconds = fmax((double)file->stated / file->info.samplerate, 0);
}
