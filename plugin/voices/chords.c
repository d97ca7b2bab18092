#include "plugin/voices/chords.h"

#include "plugin/protocol/notes.h"

#include <math.h>
#include <stdio.h>

/// A frame gives a chord its likeness to what is heard, from 0 to 1, less its rarity. A seventh or
/// a suspension is often just the tune passing by, so it has to be clear.
#define SEVENTH 0.06F
#define RARE 0.1F

static const struct {
  const char* name;
  float rarity;
  int tone_count;
  int tones[4]; ///< Semitones above the root
} QUALITIES[CHORD_QUALITY_COUNT] = {
    {"maj", 0, 3, {0, 4, 7}},
    {"min", 0, 3, {0, 3, 7}},
    {"7", SEVENTH, 4, {0, 4, 7, 10}},
    {"min7", SEVENTH, 4, {0, 3, 7, 10}},
    {"maj7", SEVENTH, 4, {0, 4, 7, 11}},
    {"sus4", RARE, 3, {0, 5, 7}},
    {"sus2", RARE, 3, {0, 2, 7}},
    {"dim", RARE, 3, {0, 3, 6}},
    {"hdim7", RARE, 4, {0, 3, 6, 10}},
    {"aug", RARE, 3, {0, 4, 8}},
};

/// For the root in the bass. Less than one wrong tone costs, so an inversion keeps its name.
#define BASS_BONUS 0.2F
/// What "no chord" scores while several tones sound. Under one alone, it outscores them all.
#define NO_CHORD_LIKENESS 0.4F
/// What it gains in a silent frame: a rest of more than a second ends a chord.
#define SILENCE_GAIN 0.1F
/// A clear change to a chord with two tones in common pays this within half a second.
#define CHANGE_COST 7.0F

/// The share of a tone that is forgotten in a frame. It lasts a second among single notes, and a
/// fifth of that once three tones sound and need no help.
#define SLOW_FADE 0.02F
#define FAST_FADE 0.15F
/// That tones have sounded together is remembered for 4 s.
#define TEXTURE_FADE 0.005F

enum {
  LEAD_FRAMES = 4,   ///< A chord leads this long before it is named, as a strum takes time
  SHOWN_FRAMES = 15, ///< A name stays at least long enough to be read
};

static Harmony harmony_of(const float sounding[POLY_KEYS]) {
  Harmony harmony = {0};
  float none_below = 1;
  for (int key = 0; key < POLY_KEYS; ++key) {
    const int pitch_class = (POLY_LOWEST_KEY + key) % PITCH_CLASS_COUNT;
    const float chance = sounding[key] * sounding[key]; // Many faint doubts add up to nothing
    harmony.classes[pitch_class] += (1 - harmony.classes[pitch_class]) * chance;
    harmony.bass[pitch_class] += none_below * chance;
    none_below *= 1 - chance;
  }
  float none = 1;
  float one = 0;
  for (int i = 0; i < PITCH_CLASS_COUNT; ++i) {
    one += (none - one) * harmony.classes[i];
    none *= 1 - harmony.classes[i];
  }
  harmony.any_tone = 1 - none;
  harmony.several_tones = 1 - none - one;
  return harmony;
}

static void remember(Harmony* recent, const Harmony* now) {
  float tones = 0;
  for (int i = 0; i < PITCH_CLASS_COUNT; ++i) {
    tones += now->classes[i];
  }
  const float kept = 1 - SLOW_FADE - FAST_FADE * fminf(fmaxf(tones - 2, 0), 1);
  for (int i = 0; i < PITCH_CLASS_COUNT; ++i) {
    recent->classes[i] = fmaxf(kept * recent->classes[i], now->classes[i]);
    recent->bass[i] = fmaxf(kept * recent->bass[i], now->bass[i]);
  }
  recent->any_tone = now->any_tone;
  recent->several_tones = fmaxf((1 - TEXTURE_FADE) * recent->several_tones, now->several_tones);
}

static void add_scores(const Harmony* heard, float scores[CHORD_COUNT]) {
  float energy = 1e-6F;
  for (int i = 0; i < PITCH_CLASS_COUNT; ++i) {
    energy += heard->classes[i] * heard->classes[i];
  }
  const float no_chord = 1 - (1 - NO_CHORD_LIKENESS) * heard->several_tones;
  scores[NO_CHORD] += SILENCE_GAIN * (1 - heard->any_tone) + no_chord * heard->any_tone;
  for (int chord = 1; chord < CHORD_COUNT; ++chord) {
    const int root = (chord - 1) % PITCH_CLASS_COUNT;
    const int quality = (chord - 1) / PITCH_CLASS_COUNT;
    float sum = 0;
    for (int tone = 0; tone < QUALITIES[quality].tone_count; ++tone) {
      sum += heard->classes[(root + QUALITIES[quality].tones[tone]) % PITCH_CLASS_COUNT];
    }
    const float likeness = sum / sqrtf(energy * (float)QUALITIES[quality].tone_count);
    const float bonus = BASS_BONUS * heard->bass[root] * heard->several_tones;
    scores[chord] += heard->any_tone * (likeness - QUALITIES[quality].rarity + bonus);
  }
}

/// Returns the chord that leads, which is left with a credit of CHANGE_COST.
static int advance(ChordTracker* tracker, int64_t frame) {
  float* const credits = tracker->credits;
  credits[tracker->leader] = CHANGE_COST;
  for (int chord = 0; chord < CHORD_COUNT; ++chord) {
    if (credits[chord] <= 0) {
      credits[chord] = 0;
      tracker->since[chord] = frame;
    }
  }
  add_scores(&tracker->recent, credits);
  int best = NO_CHORD;
  for (int chord = 0; chord < CHORD_COUNT; ++chord) {
    best = credits[chord] > credits[best] ? chord : best;
  }
  const float gain = credits[best] - CHANGE_COST;
  for (int chord = 0; chord < CHORD_COUNT; ++chord) {
    credits[chord] -= gain;
  }
  return best;
}

bool chord_tracker_step(ChordTracker* tracker, int64_t frame, const float sounding[POLY_KEYS]) {
  const Harmony now = harmony_of(sounding);
  remember(&tracker->recent, &now);
  const int leader = advance(tracker, frame);
  tracker->frames_led = leader == tracker->leader ? tracker->frames_led + 1 : 0;
  tracker->leader = leader;
  if (leader == tracker->named || tracker->frames_led < LEAD_FRAMES ||
      frame - tracker->named_at < SHOWN_FRAMES) {
    return false;
  }
  tracker->named = leader;
  tracker->named_at = frame;
  // The last name is corrected, rather than left with too short a time to be read.
  if (tracker->since[leader] >= tracker->named_since + SHOWN_FRAMES || !tracker->named_since) {
    tracker->named_since = tracker->since[leader];
  }
  return true;
}

void chord_name(int chord, char name[CHORD_NAME_SIZE]) {
  if (chord == NO_CHORD) {
    snprintf(name, CHORD_NAME_SIZE, "N");
  } else {
    snprintf(name, CHORD_NAME_SIZE, "%s:%s", pitch_class_name(chord - 1),
             QUALITIES[(chord - 1) / PITCH_CLASS_COUNT].name);
  }
}
