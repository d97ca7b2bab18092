#include "cli/input/sound_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_tag(const ByteSource* source, size_t offset, const char* tag) {
  return offset + strlen(tag) <= source->head_size &&
         memcmp(source->head + offset, tag, strlen(tag)) == 0;
}

static uint32_t little_endian(const uint8_t* bytes) {
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool is_type(const SoundFile* file, int type) {
  return (file->info.format & SF_FORMAT_TYPEMASK) == type;
}

bool sound_file_can_stream(const ByteSource* source) {
  return has_tag(source, 8, "WAVE") || has_tag(source, 0, "fLaC");
}

/// libsndfile takes every extensible W64 for integers. Its plain format tag is read rightly.
static void mend_float_w64(ByteSource* source) {
  enum { FORMAT_CHUNK = 40, FORMAT_TAG = 64, SUBFORMAT = 88 };
  if (has_tag(source, 0, "riff") && has_tag(source, FORMAT_CHUNK, "fmt ") &&
      has_tag(source, FORMAT_TAG, "\xFE\xFF") && has_tag(source, SUBFORMAT, "\x03")) {
    memcpy(source->head + FORMAT_TAG, source->head + SUBFORMAT, 2);
  }
}

/// Writers that cannot seek back state about 2 GB or all ones.
static bool is_placeholder(long long size) {
  return (size >= 0x7F000000 && size <= 0x80000000) || size == 0xFFFFFFFF;
}

/// Where the samples of a WAV begin, if it does not state how many there are; else 0.
static size_t endless_wav_start(const ByteSource* source) {
  enum { RF64_FILE_SIZE = 20 };
  const bool is_unsized_rf64 =
      has_tag(source, 0, "RF64") && !memcmp(source->head + RF64_FILE_SIZE, (uint8_t[8]){0}, 8);
  if (!(has_tag(source, 0, "RIFF") || is_unsized_rf64) || !has_tag(source, 8, "WAVE")) {
    return 0;
  }
  for (uint64_t chunk = 12; chunk + 8 <= source->head_size;) {
    const uint64_t size = little_endian(source->head + chunk + 4);
    if (has_tag(source, chunk, "data")) {
      // A recorder that crashed leaves the header of an empty file.
      const bool is_unfinished = size == 0 && little_endian(source->head + 4) <= chunk;
      return is_unfinished || is_placeholder((long long)size) ? chunk + 8 : 0;
    }
    chunk += 8 + size + size % 2;
  }
  return 0;
}

/// libsndfile would stop at the placeholder size, so the samples are read as raw ones instead.
static void read_past_stated_end(SoundFile* file, ByteSource* source, size_t start) {
  SF_INFO raw = file->info;
  raw.format = SF_FORMAT_RAW | SF_ENDIAN_LITTLE | (raw.format & SF_FORMAT_SUBMASK);
  if (sound_file_stored_bits(file)) {
    sf_close(file->handle);
    file->handle = byte_source_decode(source, (int64_t)start, &raw);
    file->info.frames = raw.frames;
  }
  if (source->is_pipe) {
    file->info.frames = 0;
  }
}

/// libsndfile shortens a cut-off file to what is there, and mentions it only in its log.
static bool log_says_cut_off(SNDFILE* handle) {
  static const char* const size_labels[] = {
      "\ndata :", " SSND :", " Data Size   :", "\nriff :", " Riff size :"};
  static const char correction[] = " (should be ";
  char log[8192] = "";
  sf_command(handle, SFC_GET_LOG_INFO, log, sizeof log);
  for (size_t i = 0; i < sizeof size_labels / sizeof *size_labels; ++i) {
    char* at = strstr(log, size_labels[i]);
    const long long stated = at ? strtoll(at + strlen(size_labels[i]), &at, 10) : 0;
    if (at && strncmp(at, correction, strlen(correction)) == 0 && !is_placeholder(stated) &&
        stated > strtoll(at + strlen(correction), NULL, 10) + 1) { // A pad byte may be missing
      return true;
    }
  }
  return strstr(log, "lacks an end-of-stream bit");
}

/// The MP3 decoder inside libsndfile writes its own remarks to standard error.
/// The lock keeps other threads from writing meanwhile.
static int mute_standard_error(void) {
  flockfile(stderr);
  const int saved = dup(STDERR_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY);
  if (saved >= 0 && nowhere >= 0) {
    dup2(nowhere, STDERR_FILENO);
  }
  close(nowhere);
  return saved;
}

static void restore_standard_error(int saved) {
  fflush(stderr);
  if (saved >= 0) {
    dup2(saved, STDERR_FILENO);
    close(saved);
  }
  funlockfile(stderr);
}

bool sound_file_open(SoundFile* file, ByteSource* source, const char* path) {
  *file = (SoundFile){0};
  mend_float_w64(source);
  const int saved = mute_standard_error();
  file->handle = byte_source_decode(source, 0, &file->info);
  if (file->handle && is_type(file, SF_FORMAT_MPEG)) {
    // With no length in its header, an MP3 would end at a guess made from the size of the file.
    sf_close(file->handle);
    source->hides_end = true;
    file->handle = byte_source_decode(source, 0, &file->info);
  }
  if (!file->handle && path && sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT) {
    file->info = (SF_INFO){0};
    file->handle = sf_open(path, SFM_READ, &file->info);
  }
  restore_standard_error(saved);
  if (!file->handle) {
    return false;
  }
  file->is_cut_off = log_says_cut_off(file->handle);
  if (file->info.frames == SF_COUNT_MAX) {
    file->info.frames = 0;
    file->is_cut_off |= is_type(file, SF_FORMAT_OGG); // Its last page would state the length
  }
  const size_t start = endless_wav_start(source);
  if (start) {
    read_past_stated_end(file, source, start);
  }
  return file->handle;
}

void sound_file_close(SoundFile* file) {
  if (file->handle) {
    sf_close(file->handle);
    file->handle = NULL;
  }
}

size_t sound_file_read(SoundFile* file, float* samples, size_t length) {
  const bool is_mpeg = is_type(file, SF_FORMAT_MPEG);
  const int saved = is_mpeg ? mute_standard_error() : -1;
  const sf_count_t got = sf_readf_float(file->handle, samples, (sf_count_t)length);
  if (is_mpeg) {
    restore_standard_error(saved);
  }
  return got > 0 ? (size_t)got : 0;
}

static const char* format_name(int format) {
  SF_FORMAT_INFO info = {.format = format};
  return sf_command(NULL, SFC_GET_FORMAT_INFO, &info, sizeof info) == 0 ? info.name : "unknown";
}

const char* sound_file_container_name(const SoundFile* file) {
  return format_name(file->info.format & SF_FORMAT_TYPEMASK);
}

const char* sound_file_encoding_name(const SoundFile* file) {
  return format_name(file->info.format & SF_FORMAT_SUBMASK);
}

unsigned sound_file_stored_bits(const SoundFile* file) {
  switch (file->info.format & SF_FORMAT_SUBMASK) {
  case SF_FORMAT_PCM_S8:
  case SF_FORMAT_PCM_U8:
    return 8;
  case SF_FORMAT_PCM_16:
  case SF_FORMAT_ALAC_16:
    return 16;
  case SF_FORMAT_ALAC_20:
    return 20;
  case SF_FORMAT_PCM_24:
  case SF_FORMAT_ALAC_24:
    return 24;
  case SF_FORMAT_PCM_32:
  case SF_FORMAT_ALAC_32:
  case SF_FORMAT_FLOAT:
    return 32;
  case SF_FORMAT_DOUBLE:
    return 64;
  default:
    return 0;
  }
}
