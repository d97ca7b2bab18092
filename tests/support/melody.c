#include "tests/support/melody.h"

#include <math.h>

static const double FADE_SECONDS = 0.01;

static void add_note(const MelodyNote* note, float* samples) {
  double phase = 0;
  for (size_t i = 0; i < (size_t)(note->seconds * MELODY_RATE); ++i) {
    const double time = (double)i / MELODY_RATE;
    const double left = exp(-note->decay * time);
    const double pitch = note->pitch + note->vibrato * sin(2 * M_PI * 5.5 * time) -
                         note->scoop * fmax(1 - time / 0.1, 0) + note->sink * left;
    phase += 2 * M_PI * 440 * exp2((pitch - 69) / 12) / MELODY_RATE;
    const double wave = sin(phase) + sin(2 * phase) / 2 + sin(3 * phase) / 3 + sin(5 * phase) / 5;
    const double fade = fmin((note->seconds - time) / FADE_SECONDS, 1);
    samples[i] += (float)(note->amplitude * left * fade * wave);
  }
}

float* melody_of(const MelodyNote* notes, size_t note_count, size_t* count,
                 float* (*zeros)(size_t)) {
  const MelodyNote* const last = &notes[note_count - 1];
  *count = (size_t)((last->onset_seconds + last->seconds + 0.25) * MELODY_RATE);
  float* const samples = zeros(*count);
  for (size_t i = 0; i < note_count; ++i) {
    add_note(&notes[i], &samples[(size_t)(notes[i].onset_seconds * MELODY_RATE)]);
  }
  return samples;
}
