#include "ui/model/tuner.h"

#include "plugin/protocol/notes.h"

/// Two stages of this many estimates (80 ms) leave a tenth of a 6 Hz vibrato.
enum { SMOOTHING_ESTIMATES = 16 };

/// A new note must last this many estimates (30 ms), so an octave error or a click is not shown.
enum { LEAP_ESTIMATES = 6 };

enum { SETTLED_ESTIMATES = 24 }; // 120 ms

static const double LEAP_SEMITONES = 1.6; // Wider than any but an operatic vibrato
static const double RENAME_SEMITONES = 0.58;
static const double SOUNDING_SECONDS = 0.12; // Bridges a consonant
static const double HOLDING_SECONDS = 1.5;   // Time to read the last note after it has died

static int named_note(const Tuner* tuner, double tuning_hz) {
  return (int)lround(note_of_hz(exp2(tuner->named_octaves), tuning_hz));
}

void tuner_add(Tuner* tuner, PitchPoint pitch, double tuning_hz) {
  if (pitch.hz <= 0) {
    tuner->strays = 0;
    return;
  }
  const double octaves = log2((double)pitch.hz);
  const bool stray = tuner->followed == 0 ||
                     pitch.seconds > tuner->heard_seconds + SOUNDING_SECONDS ||
                     12 * fabs(octaves - tuner->octaves[1]) > LEAP_SEMITONES;
  tuner->strays = stray ? tuner->strays + 1 : 0;
  if (stray) {
    if (tuner->strays >= LEAP_ESTIMATES) {
      *tuner = (Tuner){{octaves, octaves}, octaves, 1, 0, pitch.seconds};
    }
    return;
  }
  // Smoothing sets in gradually, so the needle soon forgets how a note began.
  tuner->followed += tuner->followed < 4 * SMOOTHING_ESTIMATES;
  const double share = 1 / (1 + tuner->followed / 4.0);
  tuner->octaves[0] += (octaves - tuner->octaves[0]) * share;
  tuner->octaves[1] += (tuner->octaves[0] - tuner->octaves[1]) * share;
  tuner->heard_seconds = pitch.seconds;
  const double note = note_of_hz(exp2(tuner->octaves[1]), tuning_hz);
  if (fabs(note - named_note(tuner, tuning_hz)) > RENAME_SEMITONES) {
    tuner->named_octaves = tuner->octaves[1];
  }
}

TunerReading tuner_read(const Tuner* tuner, double now_seconds, double tuning_hz) {
  const double quiet_seconds = now_seconds - tuner->heard_seconds;
  if (tuner->followed == 0 || quiet_seconds > HOLDING_SECONDS) {
    return (TunerReading){.state = TUNER_SILENT};
  }
  const double hz = exp2(tuner->octaves[1]);
  const int note = named_note(tuner, tuning_hz);
  return (TunerReading){quiet_seconds > SOUNDING_SECONDS ? TUNER_HOLDING : TUNER_SOUNDING,
                        tuner->followed >= SETTLED_ESTIMATES, hz, note,
                        100 * (note_of_hz(hz, tuning_hz) - note)};
}
