#include "cli/input/speakers.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_USUAL_CHANNELS = 8, HEADER_BYTES = 1 << 14 };

static const struct {
  const char* name;
  int in_libsndfile[2];
} SPEAKERS[SPEAKER_COUNT] = {
    [SPEAKER_LEFT] = {"left", {SF_CHANNEL_MAP_LEFT, SF_CHANNEL_MAP_FRONT_LEFT}},
    [SPEAKER_RIGHT] = {"right", {SF_CHANNEL_MAP_RIGHT, SF_CHANNEL_MAP_FRONT_RIGHT}},
    [SPEAKER_CENTRE] = {"centre", {SF_CHANNEL_MAP_CENTER, SF_CHANNEL_MAP_FRONT_CENTER}},
    [SPEAKER_LFE] = {"LFE", {SF_CHANNEL_MAP_LFE}},
    [SPEAKER_BACK_LEFT] = {"back left", {SF_CHANNEL_MAP_REAR_LEFT}},
    [SPEAKER_BACK_RIGHT] = {"back right", {SF_CHANNEL_MAP_REAR_RIGHT}},
    [SPEAKER_LEFT_OF_CENTRE] = {"left of centre", {SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER}},
    [SPEAKER_RIGHT_OF_CENTRE] = {"right of centre", {SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER}},
    [SPEAKER_BACK_CENTRE] = {"back centre", {SF_CHANNEL_MAP_REAR_CENTER}},
    [SPEAKER_SIDE_LEFT] = {"side left", {SF_CHANNEL_MAP_SIDE_LEFT}},
    [SPEAKER_SIDE_RIGHT] = {"side right", {SF_CHANNEL_MAP_SIDE_RIGHT}},
};

// The orders that hold where a file states none, by its number of channels. A letter stands for the
// Speaker at its place in LETTERS.
static const char LETTERS[] = "?LRCElr<>c[]";
typedef const char* const Orders[MAX_USUAL_CHANNELS + 1];
static Orders WAV_ORDERS = {"", "C", "LR", "LRC", "LRlr", "LRClr", "LRCElr", "LRCEc[]", "LRCElr[]"};
static Orders OGG_ORDERS = {"", "C", "LR", "LCR", "LRlr", "LCRlr", "LCRlrE", "LCR[]cE", "LCR[]lrE"};
static Orders ALAC_ORDERS = {"",      "C",      "LR",      "CLR",     "CLRc",
                             "CLRlr", "CLRlrE", "CLRlrcE", "C<>LRlrE"};

const char* speaker_name(Speaker speaker) {
  return SPEAKERS[speaker].name;
}

static bool find_in_map(const SoundFile* file, uint8_t* speakers) {
  int map[MAX_FILE_CHANNELS];
  bool is_any_known = false;
  if (!sf_command(file->handle, SFC_GET_CHANNEL_MAP_INFO, map,
                  file->info.channels * (int)sizeof *map)) {
    return false;
  }
  for (int channel = 0; channel < file->info.channels; ++channel) {
    for (Speaker speaker = SPEAKER_LEFT; speaker < SPEAKER_COUNT && map[channel]; ++speaker) {
      const int* const known = SPEAKERS[speaker].in_libsndfile;
      if (map[channel] == known[0] || map[channel] == known[1]) {
        speakers[channel] = (uint8_t)speaker;
      }
    }
    is_any_known |= map[channel] != SF_CHANNEL_MAP_INVALID;
  }
  return is_any_known;
}

/// Where `text` ends in the file's header; 0 if it is not there.
static int64_t find_in_header(const SoundFile* file, const char* text) {
  char header[HEADER_BYTES];
  const int64_t wanted = file->audio_start - file->bytes.start;
  const size_t size = byte_source_read(file->bytes.source, file->bytes.start, header,
                                       wanted < HEADER_BYTES ? (size_t)wanted : HEADER_BYTES);
  const char* const found = memmem(header, size, text, strlen(text));
  return found ? file->bytes.start + (found - header) + (int64_t)strlen(text) : 0;
}

static uint64_t flac_mask(const SoundFile* file) {
  char digits[16] = "";
  const int64_t tag = find_in_header(file, "WAVEFORMATEXTENSIBLE_CHANNEL_MASK=");
  byte_source_read(file->bytes.source, tag, digits, tag ? sizeof digits - 1 : 0);
  return strtoul(digits, NULL, 16);
}

static uint64_t core_audio_mask(const SoundFile* file) {
  enum { BY_MASK = 1 };
  // Core Audio's layouts that keep a WAV's order, but not its usual speakers.
  static const uint16_t masks[][2] = {{115, 0x107}, {131, 0x103}, {133, 0xB},  {134, 0x10B},
                                      {135, 0x3B},  {136, 0xF},   {137, 0x10F}};
  const bool is_caf = file->container == CONTAINER_CAF;
  const int64_t chunk = find_in_header(file, is_caf ? "chan" : "CHAN");
  const int64_t contents = chunk + (is_caf ? 8 : 4);
  const uint64_t layout = chunk ? big_endian_at(file->bytes.source, contents, 2) : 0;
  if (layout == BY_MASK) {
    return big_endian_at(file->bytes.source, contents + 4, 4);
  }
  for (size_t i = 0; i < sizeof masks / sizeof *masks; ++i) {
    if (masks[i][0] == layout) {
      return masks[i][1];
    }
  }
  return 0;
}

/// ffmpeg writes an AIFF's layout before its count of channels, and libsndfile's map is then junk.
static bool has_sound_map(const SoundFile* file) {
  return file->container != CONTAINER_AIFF ||
         find_in_header(file, "COMM") < find_in_header(file, "CHAN");
}

/// For the layouts that libsndfile passes over.
static bool find_in_mask(const SoundFile* file, uint8_t* speakers) {
  const bool is_apples = file->container == CONTAINER_CAF || file->container == CONTAINER_AIFF;
  const uint64_t mask = is_apples                           ? core_audio_mask(file)
                        : file->container == CONTAINER_FLAC ? flac_mask(file)
                                                            : 0;
  int channel = 0;
  for (Speaker speaker = SPEAKER_LEFT; speaker < SPEAKER_COUNT; ++speaker) {
    if (channel < file->info.channels && (mask >> (speaker - SPEAKER_LEFT) & 1)) {
      speakers[channel++] = (uint8_t)speaker;
    }
  }
  return mask != 0;
}

void speakers_find(const SoundFile* file, uint8_t* speakers) {
  const int count = file->info.channels;
  const int encoding = file->info.format & SF_FORMAT_SUBMASK;
  const bool is_alac = encoding >= SF_FORMAT_ALAC_16 && encoding <= SF_FORMAT_ALAC_32;
  memset(speakers, SPEAKER_UNKNOWN, (size_t)count);
  if (count > 2 && !is_alac &&
      (find_in_mask(file, speakers) || (has_sound_map(file) && find_in_map(file, speakers)))) {
    return;
  }
  const char* const* const orders = is_alac                            ? ALAC_ORDERS
                                    : file->container == CONTAINER_OGG ? OGG_ORDERS
                                                                       : WAV_ORDERS;
  for (int channel = 0; channel < count && count <= MAX_USUAL_CHANNELS; ++channel) {
    speakers[channel] = (uint8_t)(strchr(LETTERS, orders[count][channel]) - LETTERS);
  }
}
