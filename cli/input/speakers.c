#include "cli/input/speakers.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_USUAL_CHANNELS = 8, FLAC_TAGS_BYTES = 1 << 14 };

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

/// libsndfile passes over this tag, which holds any layout but the usual one.
static bool find_in_flac_tag(const SoundFile* file, uint8_t* speakers) {
  static const char key[] = "WAVEFORMATEXTENSIBLE_CHANNEL_MASK=";
  char tags[FLAC_TAGS_BYTES + 1] = "";
  const int64_t header_bytes = file->audio_start - file->bytes.start;
  const size_t size =
      byte_source_read(file->bytes.source, file->bytes.start, tags,
                       header_bytes < FLAC_TAGS_BYTES ? (size_t)header_bytes : FLAC_TAGS_BYTES);
  const char* const tag = memmem(tags, size, key, strlen(key));
  const unsigned long mask = tag ? strtoul(tag + strlen(key), NULL, 16) : 0;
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
      (file->container == CONTAINER_FLAC ? find_in_flac_tag : find_in_map)(file, speakers)) {
    return;
  }
  const char* const* const orders = is_alac                            ? ALAC_ORDERS
                                    : file->container == CONTAINER_OGG ? OGG_ORDERS
                                                                       : WAV_ORDERS;
  for (int channel = 0; channel < count && count <= MAX_USUAL_CHANNELS; ++channel) {
    speakers[channel] = (uint8_t)(strchr(LETTERS, orders[count][channel]) - LETTERS);
  }
}
