#include "cli/input/landmarks.h"

#include "plugin/protocol/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
  SEARCH_BYTES = 1 << 15,
  ID3V1_BYTES = 128,
  ID3V2_HEADER_BYTES = 10,
  APE_HEADER_BYTES = 32,
  /// A chunk that runs past the end of the file is believed if it is no larger than cover art.
  MAX_CUT_CHUNK_BYTES = 1 << 24,
  TEXT_SAMPLE_BYTES = 4096,
};

/// Leaves room for the accents of an 8-bit encoding. Headerless audio stays under a half.
#define TEXT_SHARE 0.9

static bool matches(const uint8_t* bytes, const char* text) {
  return bytes[0] == (uint8_t)text[0] && memcmp(bytes, text, strlen(text)) == 0;
}

/// Layer I is left out: it is all but unused, and begins as UTF-16 text does.
static bool is_mpeg_frame(const uint8_t* bytes) {
  const unsigned version = bytes[1] >> 3 & 3;
  const unsigned layer = 4 - (bytes[1] >> 1 & 3);
  return bytes[0] == 0xFF && bytes[1] >= 0xE0 && version != 1 && (layer == 2 || layer == 3) &&
         bytes[2] >> 4 != 15 && (bytes[2] >> 2 & 3) != 3;
}

Container container_of(const uint8_t* bytes) {
  enum { OGG_FIRST_PAGE = 2 };
  switch (bytes[0]) {
  case 'R':
    return matches(bytes + 8, "WAVE") ? CONTAINER_WAV : CONTAINER_OTHER;
  case 'r':
    return matches(bytes, "riff.\x91") ? CONTAINER_W64 : CONTAINER_OTHER;
  case 'F':
    return matches(bytes, "FORM") && matches(bytes + 8, "AIF") ? CONTAINER_AIFF : CONTAINER_OTHER;
  case 'c':
    return matches(bytes, "caff") && bytes[4] == 0 ? CONTAINER_CAF : CONTAINER_OTHER;
  case '.':
    return matches(bytes, ".snd") && bytes[4] == 0 ? CONTAINER_AU : CONTAINER_OTHER;
  case 'f':
    return matches(bytes, "fLaC") ? CONTAINER_FLAC : CONTAINER_OTHER;
  case 'O':
    return matches(bytes, "OggS") && bytes[4] == 0 && bytes[5] == OGG_FIRST_PAGE ? CONTAINER_OGG
                                                                                 : CONTAINER_OTHER;
  default:
    return is_mpeg_frame(bytes) ? CONTAINER_MPEG : CONTAINER_OTHER;
  }
}

Container container_at(ByteSource* source, int64_t position) {
  uint8_t bytes[SIGNATURE_BYTES] = {0};
  byte_source_read(source, position, bytes, sizeof bytes);
  return container_of(bytes);
}

bool has_text_at(ByteSource* source, int64_t position, const char* text) {
  uint8_t bytes[SIGNATURE_BYTES];
  return byte_source_read(source, position, bytes, strlen(text)) == strlen(text) &&
         matches(bytes, text);
}

uint64_t big_endian_at(ByteSource* source, int64_t position, size_t size) {
  uint8_t bytes[sizeof(uint64_t)];
  uint64_t number = 0;
  const bool is_there = byte_source_read(source, position, bytes, size) == size;
  for (size_t i = 0; is_there && i < size; ++i) {
    number = number << 8 | bytes[i];
  }
  return number;
}

uint64_t little_endian_at(ByteSource* source, int64_t position, size_t size) {
  return __builtin_bswap64(big_endian_at(source, position, size)) >> (64 - 8 * size);
}

int64_t find_place(ByteSource* source, int64_t start, int64_t end,
                   bool (*accept)(const uint8_t* bytes, const void* context), const void* context) {
  uint8_t bytes[SEARCH_BYTES + SIGNATURE_BYTES];
  for (; start < end; start += SEARCH_BYTES) {
    const size_t got = byte_source_read(source, start, bytes, sizeof bytes);
    memset(bytes + got, 0, sizeof bytes - got);
    for (int64_t i = 0; i < SEARCH_BYTES && start + i < end; ++i) {
      if (accept(bytes + i, context)) {
        return start + i;
      }
    }
  }
  return end;
}

static bool is_not_zero(const uint8_t* bytes, const void* context) {
  (void)context;
  return bytes[0] != 0;
}

bool is_all_zeros(ByteSource* source, int64_t start, int64_t end) {
  return find_place(source, start, end, is_not_zero, NULL) == end;
}

/// Of the whole tag, from its header or its footer; 0 if that is none.
static int64_t id3v2_size(ByteSource* source, int64_t position, const char* mark) {
  enum { VERSION = 3, FLAGS = 5, SIZE = 6, HAS_FOOTER = 0x10 };
  uint8_t bytes[ID3V2_HEADER_BYTES] = {0};
  byte_source_read(source, position, bytes, sizeof bytes);
  if (!matches(bytes, mark) || bytes[VERSION] < 2 || bytes[VERSION] > 4) {
    return 0;
  }
  int64_t size = 0;
  for (int i = SIZE; i < ID3V2_HEADER_BYTES; ++i) {
    size = size << 7 | (bytes[i] & 0x7F);
  }
  return size + ID3V2_HEADER_BYTES * (bytes[FLAGS] & HAS_FOOTER ? 2 : 1);
}

/// Likewise.
static int64_t ape_size(ByteSource* source, int64_t position) {
  enum { SIZE = 12, FLAGS = 20 };
  if (!has_text_at(source, position, "APETAGEX")) {
    return 0;
  }
  const bool has_header = little_endian_at(source, position + FLAGS, 4) >> 31;
  return (int64_t)little_endian_at(source, position + SIZE, 4) + has_header * APE_HEADER_BYTES;
}

static bool is_end_of_lyrics(const uint8_t* bytes, const void* context) {
  (void)context;
  return matches(bytes, "LYRICSEND") || matches(bytes, "LYRICS200");
}

static int64_t lyrics3_size(ByteSource* source, int64_t position) {
  enum { MOST_BYTES = 1000000, END_BYTES = 9 };
  const int64_t limit = position + MOST_BYTES;
  const int64_t end = has_text_at(source, position, "LYRICSBEGIN")
                          ? find_place(source, position, limit, is_end_of_lyrics, NULL)
                          : limit;
  return end < limit ? end + END_BYTES - position : 0;
}

static int64_t size_of_tag_from(ByteSource* source, int64_t position) {
  return has_text_at(source, position, "TAG")
             ? ID3V1_BYTES
             : id3v2_size(source, position, "ID3") + ape_size(source, position) +
                   lyrics3_size(source, position);
}

int64_t after_tags(ByteSource* source, int64_t position) {
  const int64_t length = byte_source_length(source);
  for (int64_t size = 0;
       (size = size_of_tag_from(source, position)) && position + size <= length;) {
    position += size;
    // Some taggers leave more padding than they state. An MP4 has zeros of its own to begin with.
    if (!has_text_at(source, position + 4, "ftyp")) {
      position = find_place(source, position, length, is_not_zero, NULL);
    }
  }
  return position;
}

static int64_t size_of_tag_before(ByteSource* source, int64_t end) {
  enum { LYRICS_DIGITS = 6, LYRICS_FOOTER_BYTES = 15 };
  if (has_text_at(source, end - LYRICS_FOOTER_BYTES + LYRICS_DIGITS, "LYRICS200")) {
    char digits[LYRICS_DIGITS + 1] = "";
    byte_source_read(source, end - LYRICS_FOOTER_BYTES, digits, LYRICS_DIGITS);
    return strtol(digits, NULL, 10) + LYRICS_FOOTER_BYTES;
  }
  const int64_t size = ape_size(source, end - APE_HEADER_BYTES) +
                       id3v2_size(source, end - ID3V2_HEADER_BYTES, "3DI");
  return size ? size : has_text_at(source, end - ID3V1_BYTES, "TAG") * ID3V1_BYTES;
}

int64_t before_tags(ByteSource* source, int64_t start, int64_t end) {
  for (int64_t size = 0; (size = size_of_tag_before(source, end)) > 0 && end - size >= start;) {
    end -= size;
  }
  return end;
}

/// Of the formats that only ffmpeg reads, those that open with a header and have it only once.
static bool is_opening(const uint8_t* bytes) {
  return matches(bytes, "TTA1\x01") || matches(bytes, "MAC \x96\x0F") ||
         matches(bytes, "\x30\x26\xB2\x75\x8E\x66") || matches(bytes, "MPCKSH") ||
         matches(bytes, "DSD \x1C");
}

bool is_ffmpegs_file_at(ByteSource* source, int64_t position) {
  uint8_t bytes[SIGNATURE_BYTES] = {0};
  byte_source_read(source, position, bytes, sizeof bytes);
  return is_opening(bytes) || matches(bytes + 4, "ftyp") || matches(bytes, "wvpk") ||
         matches(bytes, "\x1A\x45\xDF\xA3");
}

static bool is_chunk_name(ByteSource* source, int64_t position) {
  uint8_t name[4] = {0};
  byte_source_read(source, position, name, sizeof name);
  for (size_t i = 0; i < sizeof name; ++i) {
    if (!isalnum(name[i]) && !(name[i] && strchr(" _()-", name[i]))) {
      return false;
    }
  }
  return true;
}

/// Where the chunk at `position` ends, or 0 if there is none.
static int64_t chunk_end(ByteSource* source, int64_t position, Container container) {
  const size_t size_bytes = container == CONTAINER_CAF ? 8 : 4;
  const uint64_t size = container == CONTAINER_WAV
                            ? little_endian_at(source, position + 4, 4)
                            : big_endian_at(source, position + 4, size_bytes);
  const int64_t contents = position + 4 + (int64_t)size_bytes;
  const bool fits = size <= UINT32_MAX && contents + (int64_t)size <= byte_source_length(source);
  return is_chunk_name(source, position) && (fits || size <= MAX_CUT_CHUNK_BYTES)
             ? contents + (int64_t)size
             : 0;
}

int64_t after_chunks(ByteSource* source, int64_t position, Container container) {
  while (container_at(source, position) == CONTAINER_OTHER && !size_of_tag_from(source, position) &&
         !is_ffmpegs_file_at(source, position)) {
    // Writers differ on whether a chunk of odd length is padded.
    int64_t end = chunk_end(source, position, container);
    end = end ? end : chunk_end(source, position + 1, container);
    if (!end) {
      break;
    }
    position = end;
  }
  return position;
}

int64_t find_wav_chunk(ByteSource* source, int64_t start, int64_t limit, const char* name) {
  enum { FIRST_CHUNK = 12, CHUNK_HEADER_BYTES = 8 };
  for (int64_t chunk = start + FIRST_CHUNK; chunk < limit && is_chunk_name(source, chunk);) {
    if (has_text_at(source, chunk, name)) {
      return chunk + CHUNK_HEADER_BYTES;
    }
    const int64_t size = (int64_t)little_endian_at(source, chunk + 4, 4);
    chunk += CHUNK_HEADER_BYTES + size + size % 2;
  }
  return 0;
}

static bool repeats_opening(const uint8_t* bytes, const void* opening) {
  enum { OPENING_BYTES = 6 };
  return memcmp(bytes, opening, OPENING_BYTES) == 0;
}

/// Where the boxes of the MP4 at `start` end, which is past the source's end if it is cut off.
static int64_t after_boxes(ByteSource* source, int64_t start) {
  enum { BOX_HEADER_BYTES = 8, HAS_LONG_SIZE = 1 };
  int64_t box = start;
  do {
    uint64_t size = big_endian_at(source, box, 4);
    size = size == HAS_LONG_SIZE ? big_endian_at(source, box + BOX_HEADER_BYTES, 8) : size;
    if (size < BOX_HEADER_BYTES || size > ENDLESS_BYTES) { // 0 is a box that runs to the end
      return byte_source_length(source);
    }
    box += (int64_t)size;
  } while (is_chunk_name(source, box + 4) && !has_text_at(source, box + 4, "ftyp") &&
           !size_of_tag_from(source, box) && container_at(source, box) == CONTAINER_OTHER);
  return box;
}

int64_t find_joined_file(ByteSource* source, int64_t start) {
  enum { CAF_HEADER_BYTES = 8, AIFF_HEADER_BYTES = 12 };
  const Container container = container_at(source, start);
  if (container == CONTAINER_CAF || container == CONTAINER_AIFF) {
    const int64_t first =
        start + (container == CONTAINER_CAF ? CAF_HEADER_BYTES : AIFF_HEADER_BYTES);
    const int64_t next = after_chunks(source, first, container);
    return container_at(source, after_tags(source, next)) == container ? next : 0;
  }
  uint8_t opening[SIGNATURE_BYTES] = {0};
  byte_source_read(source, start, opening, sizeof opening);
  if (!matches(opening + 4, "ftyp") && !is_opening(opening)) {
    return 0;
  }
  const int64_t end = before_tags(source, start, byte_source_length(source));
  const int64_t next = matches(opening + 4, "ftyp")
                           ? after_tags(source, after_boxes(source, start))
                           : find_place(source, start + 1, end, repeats_opening, opening);
  return end - next >= SIGNATURE_BYTES && !is_all_zeros(source, next, end) ? next : 0;
}

bool is_text_at(ByteSource* source, int64_t position) {
  char bytes[TEXT_SAMPLE_BYTES + 1] = "";
  const size_t size = byte_source_read(source, position, bytes, TEXT_SAMPLE_BYTES);
  // Without its mark, UTF-16 cannot be told from quiet 16-bit audio.
  const bool is_utf16 =
      matches((uint8_t*)bytes, "\xFF\xFE") || matches((uint8_t*)bytes, "\xFE\xFF");
  size_t legible = 0;
  for (size_t i = 0; i < size;) {
    uint32_t code = 0;
    const unsigned length = utf8_decode(bytes + i, &code);
    const bool is_half_of_utf16 =
        is_utf16 && !bytes[i] && i > 0 && isprint((unsigned char)bytes[i - 1]);
    if (length > 1 || (length && (isprint((int)code) || isspace((int)code))) || is_half_of_utf16) {
      legible += length;
    }
    i += length ? length : 1;
  }
  return size > 0 && (double)legible >= TEXT_SHARE * (double)size;
}
