#include "cli/output/outputs.h"

#include "cli/output/output_file.h"
#include "cli/output/picture.h"
#include "cli/output/tables.h"
#include "cli/report.h"
#include "plugin/dsp/long_average.h"
#include "plugin/dsp/midi_file.h"

#include <stdlib.h>
#include <string.h>

struct Outputs {
  const Subject* subject;
  OutputFile* files[OUTPUT_KIND_COUNT];
  const PictureStyle* style;
  Picture* picture;
  LongAverage* average; ///< In place of `picture` in the spectrum view
  Comparison* shared;
  int64_t frame_count;
  TimedChord chord; ///< The one that is sounding
  TimedChord
      chord_before; ///< It waits, since a correction may prolong it. No name if there is none

  // All of them are kept for the outputs that cannot be written bit by bit.
  bool draws_notes;
  TimedNote* notes;
  size_t note_count;
  TimedChord* chords;
  size_t chord_count;
};

/// NULL if it was not asked for.
static FILE* stream_of(const Outputs* outputs, OutputKind kind) {
  return outputs->files[kind] ? output_file_stream(outputs->files[kind]) : NULL;
}

static bool write_npy_header(const Outputs* outputs) {
  FILE* const npy = stream_of(outputs, OUTPUT_NPY);
  return !npy || output_file_check(outputs->files[OUTPUT_NPY],
                                   npy_write_header(npy, outputs->frame_count,
                                                    outputs->subject->fft_size / 2 + 1));
}

Outputs* outputs_open(const char* const paths[OUTPUT_KIND_COUNT], const Subject* subject,
                      const PictureStyle* style, Comparison* shared) {
  static const char* const headers[OUTPUT_KIND_COUNT] = {
      [OUTPUT_CSV] = PITCH_HEADER, [OUTPUT_NOTES] = NOTES_HEADER, [OUTPUT_CHORDS] = CHORDS_HEADER};
  Outputs* const outputs = or_exit(calloc(1, sizeof *outputs));
  outputs->subject = subject;
  outputs->style = style;
  outputs->shared = shared;
  outputs->chord = (TimedChord){subject_seconds(subject, 0), "N"};
  bool is_open = true;
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT && is_open; ++kind) {
    outputs->files[kind] = paths[kind] ? output_file_open(paths[kind], kind == OUTPUT_NPY) : NULL;
    is_open = outputs->files[kind] || !paths[kind];
    if (outputs->files[kind] && headers[kind]) {
      fputs(headers[kind], stream_of(outputs, kind));
    }
  }
  if (!is_open || !write_npy_header(outputs)) {
    outputs_free(outputs);
    return NULL;
  }
  if (shared || (outputs->files[OUTPUT_PNG] && style->view == PICTURE_SPECTRUM)) {
    outputs->average = or_exit(calloc(1, sizeof *outputs->average));
  } else if (outputs->files[OUTPUT_PNG]) {
    outputs->picture = or_exit(picture_new(subject, style));
    outputs->draws_notes = style->view == PICTURE_NOTES;
  }
  return outputs;
}

void outputs_free(Outputs* outputs) {
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; ++kind) {
    output_file_free(outputs->files[kind]);
  }
  picture_free(outputs->picture);
  free(outputs->average);
  free(outputs->notes);
  free(outputs->chords);
  free(outputs);
}

void outputs_add_frame(Outputs* outputs, const JoinedFrame* frame) {
  FILE* const npy = stream_of(outputs, OUTPUT_NPY);
  ++outputs->frame_count;
  if (outputs->picture) {
    picture_add_frame(outputs->picture, frame->position, &frame->spectrum);
  }
  if (npy) {
    fwrite(frame->spectrum.magnitude_db, sizeof(float), frame->length, npy);
  }
}

void outputs_add_constant_q(Outputs* outputs, const ConstantQMessage* message, float level_db) {
  const Subject* const subject = outputs->subject;
  if (outputs->picture) {
    picture_add_constant_q(outputs->picture, message);
    return;
  }
  const CurveAxis axis = {message->lowest_hz, (uint32_t)message->per_octave,
                          message->magnitude_db.count, subject->resolution};
  Curve curve;
  curve_from_db(&curve, &axis, message->magnitude_db.values);
  long_average_add(outputs->average, &curve, subject->hop_samples / subject->sample_rate, level_db);
}

void outputs_add_pitch(Outputs* outputs, const PitchMessage* pitch) {
  const Subject* const subject = outputs->subject;
  FILE* const csv = stream_of(outputs, OUTPUT_CSV);
  if (outputs->picture) {
    picture_add_pitch(outputs->picture, pitch->position, pitch->hz, pitch->clarity);
  }
  if (csv) {
    pitch_write_row(csv, subject_seconds(subject, (double)pitch->position), pitch->hz,
                    pitch->clarity, subject->tuning_hz);
  }
}

void outputs_add_note(Outputs* outputs, const TimedNote* note) {
  if (outputs->files[OUTPUT_NOTES]) {
    note_write_row(stream_of(outputs, OUTPUT_NOTES), note);
  }
  if (outputs->files[OUTPUT_LABELS]) {
    note_write_label(stream_of(outputs, OUTPUT_LABELS), note);
  }
  if (outputs->files[OUTPUT_MIDI] || outputs->draws_notes) {
    outputs->notes = grown(outputs->notes, outputs->note_count, sizeof *note);
    outputs->notes[outputs->note_count++] = *note;
  }
}

static void write_chord(Outputs* outputs, const TimedChord* chord, double end_seconds) {
  if (!chord->name[0] || end_seconds <= chord->seconds) {
    return;
  }
  if (outputs->files[OUTPUT_CHORDS]) {
    chord_write_row(stream_of(outputs, OUTPUT_CHORDS), chord->seconds, end_seconds, chord->name);
  }
  if (outputs->draws_notes) {
    outputs->chords = grown(outputs->chords, outputs->chord_count, sizeof *chord);
    outputs->chords[outputs->chord_count++] = *chord;
  }
}

void outputs_add_chord(Outputs* outputs, double seconds, const char* name) {
  TimedChord* const chord = &outputs->chord;
  TimedChord* const before = &outputs->chord_before;
  if (seconds > chord->seconds) {
    write_chord(outputs, before, chord->seconds);
    *before = *chord;
    chord->seconds = seconds;
  }
  snprintf(chord->name, sizeof chord->name, "%s", name);
  if (strcmp(chord->name, before->name) == 0) {
    *chord = *before;
    before->name[0] = '\0';
  }
}

bool outputs_check(Outputs* outputs, bool is_live) {
  bool is_written = true;
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT && is_written; ++kind) {
    FILE* const stream = stream_of(outputs, kind);
    is_written =
        !stream || output_file_check(outputs->files[kind], !is_live || fflush(stream) == 0);
  }
  return is_written;
}

static void add_average(const Outputs* outputs, Comparison* comparison) {
  Curve curve;
  long_average_read(outputs->average, &curve);
  comparison_add(comparison, outputs->subject->name, &curve);
}

static bool write_png(Outputs* outputs, int64_t total_samples, const Score* score, FILE* stream) {
  if (outputs->picture) {
    return picture_write_png(outputs->picture, total_samples, score, stream);
  }
  Comparison* const own = comparison_new(outputs->style, outputs->subject->tuning_hz);
  add_average(outputs, own);
  const bool is_written = comparison_write_png(own, stream);
  comparison_free(own);
  return is_written;
}

bool outputs_commit(Outputs* outputs, int64_t total_samples) {
  write_chord(outputs, &outputs->chord_before, outputs->chord.seconds);
  write_chord(outputs, &outputs->chord, subject_seconds(outputs->subject, (double)total_samples));
  const Score score = {{outputs->notes, outputs->note_count},
                       {outputs->chords, outputs->chord_count}};
  FILE* const midi = stream_of(outputs, OUTPUT_MIDI);
  FILE* const png = stream_of(outputs, OUTPUT_PNG);
  // All are written out before the first replaces anything.
  bool is_done =
      write_npy_header(outputs) &&
      (!midi || output_file_check(outputs->files[OUTPUT_MIDI],
                                  midi_file_write(midi, score.notes, MIDI_USUAL_TEMPO))) &&
      (!png || output_file_check(outputs->files[OUTPUT_PNG],
                                 write_png(outputs, total_samples, &score, png))) &&
      outputs_check(outputs, true);
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT && is_done; ++kind) {
    is_done = !outputs->files[kind] || output_file_commit(outputs->files[kind]);
  }
  if (is_done && outputs->shared) {
    add_average(outputs, outputs->shared);
  }
  return is_done;
}
