#include "tests/pictures/studio.h"

#include "plugin/protocol/notes.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"
#include "tests/ui/positions.h"

#include <stdlib.h>

static const double BAR_SECONDS = 2;
static const double FADE_SECONDS = 0.02;

Recording recording_new(double seconds) {
  const size_t count = (size_t)(seconds * STUDIO_RATE);
  return (Recording){signal_new(count), signal_new(count), count};
}

void recording_free(Recording* recording) {
  free(recording->left);
  free(recording->right);
}

static size_t length_of(Part part) {
  return (size_t)(part.seconds * STUDIO_RATE);
}

/// Fades `samples` out, mixes them in and frees them.
static void mix(Recording* recording, Part part, float* samples) {
  const size_t first = (size_t)(part.start_seconds * STUDIO_RATE);
  for (size_t i = 0; i < length_of(part) && first + i < recording->count; ++i) {
    const double fade = fmin(1, (double)(length_of(part) - i) / STUDIO_RATE / FADE_SECONDS);
    const double value = part.gain * fade * samples[i];
    recording->left[first + i] += (float)(value * fmin(1, 1 - part.pan));
    recording->right[first + i] += (float)(value * fmin(1, 1 + part.pan));
  }
  free(samples);
}

/// A harmonic's amplitude at a time since the onset.
typedef double (*Timbre)(int harmonic, double hz, double seconds);

enum { MOST_HARMONICS = 24, TIMBRE_STEP = 32 };

static void add_tone(Recording* recording, Part part, Timbre timbre, double attack_seconds) {
  float* const samples = signal_new(length_of(part));
  double amplitudes[MOST_HARMONICS];
  double angle = 0;
  for (size_t i = 0; i < length_of(part); ++i) {
    const double seconds = (double)i / STUDIO_RATE;
    const double cents = part.vibrato_cents * fmin(1, 2 * seconds) * sin(2 * M_PI * 5.5 * seconds);
    const double hz = hz_of_note(part.note + cents / 100, 440);
    for (int h = 0; i % TIMBRE_STEP == 0 && h < MOST_HARMONICS; ++h) {
      amplitudes[h] = (h + 1) * hz < 0.4 * STUDIO_RATE ? timbre(h + 1, (h + 1) * hz, seconds) : 0;
    }
    angle += 2 * M_PI * hz / STUDIO_RATE;
    double sines[2] = {0, sin(angle)}; // Each harmonic's follows from the two below it
    const double twice_cosine = 2 * cos(angle);
    double sum = 0;
    for (int h = 0; h < MOST_HARMONICS; ++h) {
      sum += amplitudes[h] * sines[(h + 1) % 2];
      sines[h % 2] = twice_cosine * sines[(h + 1) % 2] - sines[h % 2];
    }
    samples[i] = (float)(sum * fmin(1, seconds / attack_seconds));
  }
  mix(recording, part, samples);
}

static double vowel(int harmonic, double hz, double seconds) {
  (void)seconds;
  static const double FORMANTS_HZ[] = {750, 1200, 2800};
  double lift = 0;
  for (size_t i = 0; i < COUNT_OF(FORMANTS_HZ); ++i) {
    lift += 1 / (1 + pow((hz - FORMANTS_HZ[i]) / 160, 2));
  }
  return (0.5 + 1.2 * lift) / pow(harmonic, 1.6);
}

static double string(int harmonic, double hz, double seconds) {
  return exp(-seconds * (1.2 + hz / 700)) * fabs(sin(0.55 * harmonic)) / harmonic;
}

static double bass(int harmonic, double hz, double seconds) {
  return exp(-seconds * hz / 160) / (harmonic * harmonic);
}

static double sine(int harmonic, double hz, double seconds) {
  (void)hz, (void)seconds;
  return harmonic == 1;
}

void recording_add_voice(Recording* recording, Part part) {
  add_tone(recording, part, vowel, 0.04);
}

void recording_add_pluck(Recording* recording, Part part) {
  add_tone(recording, part, string, 0.002);
}

void recording_add_bass(Recording* recording, Part part) {
  add_tone(recording, part, bass, 0.008);
}

void recording_add_sine(Recording* recording, Part part) {
  add_tone(recording, part, sine, FADE_SECONDS);
}

void recording_add_kick(Recording* recording, Part part) {
  float* const samples = signal_new(length_of(part));
  for (size_t i = 0; i < length_of(part); ++i) {
    const double seconds = (double)i / STUDIO_RATE;
    const double turns = 50 * seconds - 2.5 * expm1(-seconds / 0.02);
    samples[i] = (float)(exp(-seconds / 0.07) * sin(2 * M_PI * turns));
  }
  mix(recording, part, samples);
}

/// `tilt` runs from -1 for dull to 1 for bright.
static void add_noise_hit(Recording* recording, Part part, double tilt) {
  float* const samples = signal_new(length_of(part));
  signal_add_noise(samples, length_of(part), 0.25, (uint64_t)(part.start_seconds * 1000) + 1);
  double before = 0;
  for (size_t i = 0; i < length_of(part); ++i) {
    const double noise = samples[i];
    samples[i] = (float)((noise - tilt * before) * exp(-6 * (double)i / (double)length_of(part)));
    before = tilt < 0 ? noise - tilt * before : noise;
  }
  mix(recording, part, samples);
}

void recording_add_snare(Recording* recording, Part part) {
  add_noise_hit(recording, part, -0.7);
}

void recording_add_hat(Recording* recording, Part part) {
  add_noise_hit(recording, part, 1);
}

static void add_bar(Recording* recording, int bar, double gain) {
  static const int CHORDS[4][4] = {
      {33, 57, 60, 64}, {29, 57, 60, 65}, {36, 55, 60, 64}, {31, 55, 59, 62}};
  static const int TUNE[4][2] = {{69, 72}, {72, 69}, {67, 76}, {74, 71}};
  const int* const chord = CHORDS[bar % 4];
  for (int eighth = 0; eighth < 8; ++eighth) {
    const double at = (bar + eighth / 8.0) * BAR_SECONDS;
    recording_add_hat(recording, (Part){at, 0.08, .gain = 0.1 * gain, .pan = 0.4});
    recording_add_pluck(recording, (Part){at, 0.7, chord[1 + eighth % 3], 0.16 * gain,
                                          .pan = eighth % 2 ? 0.8 : -0.8});
    if (eighth % 4 == 0) {
      const int sung = TUNE[bar % 4][eighth / 4];
      recording_add_kick(recording, (Part){at, 0.3, .gain = 0.4 * gain});
      recording_add_bass(recording, (Part){at, 0.95, chord[0], .gain = 0.22 * gain});
      recording_add_voice(recording, (Part){at, 0.9, sung, 0.13 * gain, .vibrato_cents = 35});
    } else if (eighth % 4 == 2) {
      recording_add_snare(recording, (Part){at, 0.25, .gain = 0.35 * gain});
    }
  }
}

void recording_add_band(Recording* recording, int first_bar, int bar_count, double gain) {
  for (int bar = first_bar; bar < first_bar + bar_count; ++bar) {
    add_bar(recording, bar, gain);
  }
}

void studio_roll(Rig* rig, int bar) {
  feed_send_position(rig->feed, (HostPosition){(int64_t)((bar - 1) * BAR_SECONDS * STUDIO_RATE), 1,
                                               bar - 1, 0, 4, .beats_per_minute = 120});
}

void studio_play(Rig* rig, const Recording* recording) {
  const size_t block = STUDIO_RATE / 30;
  size_t at = 0;
  for (; at + STUDIO_RATE < recording->count; at += block) {
    rig_run_samples(rig, recording->left + at, recording->right + at, block);
    rig->seconds += (double)block / STUDIO_RATE;
    dashboard_update(rig->dashboard, rig->seconds);
  }
  rig_play_samples(rig, recording->left + at, recording->right + at, recording->count - at);
}

void studio_save(Rig* rig, const char* name) {
  dashboard_invalidate(rig->dashboard);
  dashboard_draw(rig->dashboard, rig->image);
  assert_int_equal(cairo_surface_write_to_png(rig->image, line_printf("%s.png", name).text),
                   CAIRO_STATUS_SUCCESS);
}
