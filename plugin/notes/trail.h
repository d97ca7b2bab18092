// The last second or so of one voice, step by step, and what can be read from it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
  TRAIL_STEPS = 256,
  /// How many steps past the newest pitch the levels and the rises are known.
  TRAIL_LEVEL_LEAD = 2,
  TRAIL_RISE_LEAD = 5,
};

/// In place of a step's index.
#define TRAIL_NONE INT64_MIN

typedef struct {
  float rise_db; ///< From the attack meter
  float level_db;
  bool is_bare;  ///< A deep sound with no overtones
  float pitch;   ///< A MIDI number with a fraction
  float clarity; ///< 0 for no pitch
} TrailStep;

typedef struct {
  TrailStep steps[TRAIL_STEPS];
} Trail;

/// Steps over which a pitch was steady enough to be a note.
typedef struct {
  int64_t first;
  int64_t last;
  float pitch; ///< Their mean, as is the clarity
  float clarity;
} Hold;

static inline uint64_t trail_slot(int64_t index) {
  return (uint64_t)index % TRAIL_STEPS;
}

static inline const TrailStep* trail_at(const Trail* trail, int64_t index) {
  return &trail->steps[trail_slot(index)];
}

/// Fills it with silence.
void trail_reset(Trail* trail);

// Each of these looks at the steps from `first` to `last`, both included.

float trail_peak_db(const Trail* trail, int64_t first, int64_t last);
float trail_lowest_db(const Trail* trail, int64_t first, int64_t last);

/// In semitones; infinite unless every step has a pitch.
float trail_spread(const Trail* trail, int64_t first, int64_t last);

/// The shortest hold that ends at `last`. The less steady or clear it is, the longer it must be,
/// and `doubt_steps` longer still.
bool trail_find_hold(const Trail* trail, int64_t first, int64_t last, float doubt_steps,
                     Hold* hold);

/// Where the unbroken line of pitch that reaches `last` begins.
int64_t trail_line_start(const Trail* trail, int64_t first, int64_t last);

/// The attack that best explains a pitch that appeared at `near`, or TRAIL_NONE. One that leaves
/// the sound under `least_db` is a consonant or a finger on the string, and does not count.
int64_t trail_find_attack(const Trail* trail, int64_t first, int64_t last, int64_t near,
                          float least_db);

/// Whether a sound is dying away while its pitch sinks, as that of a struck drum does.
bool trail_is_drum(const Trail* trail, int64_t first, int64_t last);
