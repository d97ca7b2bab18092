#include "tests/plugin/pitch_cases.h"

#include "tests/support/signals.h"

float* pitch_tone(double seconds, double hz, double amplitude, unsigned first, unsigned last) {
  float* const samples = rig_silence(samples_in(seconds));
  signal_add_harmonics(samples, samples_in(seconds), hz / RIG_RATE, amplitude, first, last);
  return samples;
}

void pitch_add(float* samples, double at_seconds, const float* more, double seconds) {
  for (size_t i = 0; i < samples_in(seconds); ++i) {
    samples[samples_in(at_seconds) + i] += more[i];
  }
}

float* pitch_faded(float* samples, double seconds, double start_db, double db_a_second) {
  for (size_t i = 0; i < samples_in(seconds); ++i) {
    samples[i] *= (float)pow(10, (start_db + db_a_second * (double)i / RIG_RATE) / 20);
  }
  return samples;
}

void pitch_resonate(float* samples, size_t count, double centre_hz, double width_hz) {
  const double radius = exp(-M_PI * width_hz / RIG_RATE);
  const double feedback = 2 * radius * cos(2 * M_PI * centre_hz / RIG_RATE);
  double before[2] = {0};
  for (size_t i = 0; i < count; ++i) {
    const double state = samples[i] + feedback * before[0] - radius * radius * before[1];
    samples[i] = (float)((1 - radius * radius) / 2 * (state - before[1]));
    before[1] = before[0];
    before[0] = state;
  }
}

static double rate_of(const Rig* rig) {
  return rig->options.sample_rate > 0 ? rig->options.sample_rate : RIG_RATE;
}

Rig* pitch_play(Rig* rig, const float* left, const float* right, size_t count) {
  const size_t flush = (size_t)(rate_of(rig) / 20);
  const float* const silence = rig_silence(flush);
  rig_set(rig, PORT_SEND_PITCH, 1);
  rig_play(rig, left, right, count);
  rig_play(rig, silence, right ? silence : NULL, flush);
  return rig;
}

Rig* pitch_track(const float* samples, double seconds) {
  return pitch_play(rig_new((RigOptions){0}), samples, NULL, samples_in(seconds));
}

double pitch_cents(double hz, double reference_hz) {
  return 1200 * log2(fmax(hz, 1e-3) / reference_hz);
}

/// The estimates between two times.
static const RigPitch* between(const Rig* rig, double from_seconds, double to_seconds,
                               size_t* count) {
  const RigPitch* first = rig->pitches;
  *count = 0;
  for (size_t i = 0; i < rig->pitch_count; ++i) {
    const double seconds = (double)rig->pitches[i].position / rate_of(rig);
    first += seconds < from_seconds;
    *count += seconds >= from_seconds && seconds <= to_seconds;
  }
  assert_true((double)*count >= 190 * (to_seconds - from_seconds) - 1);
  return first;
}

double pitch_worst_cents(const Rig* rig, double from_seconds, double to_seconds, double hz) {
  size_t count = 0;
  const RigPitch* const pitches = between(rig, from_seconds, to_seconds, &count);
  double worst = 0;
  for (size_t i = 0; i < count; ++i) {
    worst = fmax(worst, fabs(pitch_cents(pitches[i].hz, hz)));
  }
  return worst;
}

double pitch_share_near(const Rig* rig, double from_seconds, double to_seconds, double hz,
                        double cents) {
  size_t count = 0;
  const RigPitch* const pitches = between(rig, from_seconds, to_seconds, &count);
  double near = 0;
  for (size_t i = 0; i < count; ++i) {
    near += fabs(pitch_cents(pitches[i].hz, hz)) <= cents;
  }
  return near / (double)count;
}

double pitch_share(const Rig* rig, double from_seconds, double to_seconds) {
  size_t count = 0;
  const RigPitch* const pitches = between(rig, from_seconds, to_seconds, &count);
  double pitched = 0;
  for (size_t i = 0; i < count; ++i) {
    pitched += pitches[i].hz > 0;
  }
  return pitched / (double)count;
}
