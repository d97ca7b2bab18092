#include "cli/output/tables.h"

#include "plugin/protocol/notes.h"
#include "ui/draw/labels.h"

#include <inttypes.h>

/// Writes a number and what follows it backwards from `end`, and returns where it starts.
/// fprintf() would take longer than tracking the pitch does.
static char* prepend(char* end, double value, int decimals, char separator) {
  static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
  uint64_t digits = (uint64_t)llround(fabs(value) * scales[decimals]);
  const bool is_negative = value < 0 && digits > 0;
  *--end = separator;
  for (int place = 0; place <= decimals || digits > 0; ++place) {
    if (place == decimals && decimals > 0) {
      *--end = '.';
    }
    *--end = (char)('0' + digits % 10);
    digits /= 10;
  }
  if (is_negative) {
    *--end = '-';
  }
  return end;
}

void pitch_write_row(FILE* stream, double seconds, float pitch_hz, float clarity, float tuning_hz) {
  const double note = pitch_hz > 0 ? note_of_hz(pitch_hz, tuning_hz) : -1;
  char row[128];
  char* start = prepend(row + sizeof row, clarity, 3, '\n');
  start = prepend(start, 100 * (note - round(note)), 2, ',');
  start = prepend(start, round(note), 0, ',');
  start = prepend(start, pitch_hz, pitch_hz > 0 ? 4 : 0, ',');
  start = prepend(start, seconds, 6, ',');
  fwrite(start, 1, (size_t)(row + sizeof row - start), stream);
}

/// In ASCII, as a chord's root is, since spreadsheets do not take a CSV for UTF-8.
static void write_note_name(FILE* stream, const TimedNote* note) {
  const int key = midi_key_of(note->pitch);
  fprintf(stream, "%c%s%d", note_letter(key)[0], note_is_black(key) ? "#" : "", note_octave(key));
}

void note_write_row(FILE* stream, const TimedNote* note) {
  fprintf(stream, "%.6f,%.6f,%.3f,", note->onset_seconds, note->end_seconds, note->pitch);
  write_note_name(stream, note);
  fprintf(stream, ",%d\n", note->velocity);
}

void chord_write_row(FILE* stream, double start_seconds, double end_seconds, const char* name) {
  fprintf(stream, "%.6f,%.6f,%s\n", start_seconds, end_seconds, name);
}

void note_write_label(FILE* stream, const TimedNote* note) {
  fprintf(stream, "%.6f\t%.6f\t", note->onset_seconds, note->end_seconds);
  write_note_name(stream, note);
  fputc('\n', stream);
}

bool npy_write_header(FILE* stream, int64_t frames, uint32_t bins) {
  // Version 1.0, and a text whose length brings the header to 128 bytes.
  enum { TEXT_BYTES = 118 };
  static const unsigned char start[] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, TEXT_BYTES, 0};
  char text[TEXT_BYTES];
  snprintf(text, sizeof text,
           "{'descr': '%cf4', 'fortran_order': False, 'shape': (%" PRId64 ", %" PRIu32 "), }",
           __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<', frames, bins);
  if (fseek(stream, 0, SEEK_SET) != 0) {
    return false;
  }
  fwrite(start, 1, sizeof start, stream);
  fprintf(stream, "%-*s\n", TEXT_BYTES - 1, text);
  return true;
}
