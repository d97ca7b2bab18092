#include "plugin/notes/trail.h"

#include "plugin/jobs/meters.h"

#include <math.h>

/// A hold lasts this many steps, and more for each semitone that it spreads over, for each unit
/// that it lacks of full clarity, and for each period. A scoop never catches up with that.
#define HOLD_STEPS 2.25F
#define HOLD_STEPS_A_SEMITONE 12.0F
#define HOLD_STEPS_UNCLEAR 22.0F
#define HOLD_PERIODS 2.0F
/// The period of MIDI note 0, in steps.
#define LOWEST_PERIOD_STEPS 24.5F

/// A line breaks at a leap of this many semitones in one step.
#define LEAP 1.0F

/// A steady sound's rises stay under this. The further an attack lies from the pitch that it is to
/// explain, the stronger it must be.
#define ATTACK_DB 1.0F
#define ATTACK_DB_A_STEP 0.25F
#define ATTACK_REACH_STEPS 20

/// A drum's skin slackens as it calms. A string does too, but by less than this.
#define DRUM_SEMITONES 1.2F
#define DRUM_DECAY_DB 3.0F
/// The first estimates of a line still see the noise of its attack.
#define UNSETTLED_STEPS 3

void trail_reset(Trail* trail) {
  for (int i = 0; i < TRAIL_STEPS; ++i) {
    trail->steps[i] = (TrailStep){.level_db = SILENCE_DB};
  }
}

float trail_peak_db(const Trail* trail, int64_t first, int64_t last) {
  float peak_db = trail_at(trail, last)->level_db;
  for (int64_t i = first; i < last; ++i) {
    const float level_db = trail_at(trail, i)->level_db;
    peak_db = level_db > peak_db ? level_db : peak_db;
  }
  return peak_db;
}

float trail_lowest_db(const Trail* trail, int64_t first, int64_t last) {
  float lowest_db = trail_at(trail, last)->level_db;
  for (int64_t i = first; i < last; ++i) {
    const float level_db = trail_at(trail, i)->level_db;
    lowest_db = level_db < lowest_db ? level_db : lowest_db;
  }
  return lowest_db;
}

typedef struct {
  float lowest;
  float highest;
} Spread;

/// Returns its new width.
static float widen(Spread* spread, const TrailStep* step) {
  spread->lowest = step->pitch < spread->lowest ? step->pitch : spread->lowest;
  spread->highest = step->pitch > spread->highest ? step->pitch : spread->highest;
  return step->clarity > 0 ? spread->highest - spread->lowest : INFINITY;
}

float trail_spread(const Trail* trail, int64_t first, int64_t last) {
  Spread spread = {INFINITY, -INFINITY};
  float width = 0;
  for (int64_t i = last; i >= first && width < INFINITY; --i) {
    width = widen(&spread, trail_at(trail, i));
  }
  return width;
}

bool trail_find_hold(const Trail* trail, int64_t first, int64_t last, float doubt_steps,
                     Hold* hold) {
  const float period_steps = LOWEST_PERIOD_STEPS * exp2f(-trail_at(trail, last)->pitch / 12);
  const float least = HOLD_STEPS + HOLD_PERIODS * period_steps + doubt_steps;
  Spread spread = {INFINITY, -INFINITY};
  float pitches = 0;
  float clarities = 0;
  for (int64_t i = last; i >= first; --i) {
    const TrailStep* const step = trail_at(trail, i);
    const float needed = least + HOLD_STEPS_A_SEMITONE * widen(&spread, step);
    const float count = (float)(last - i + 1);
    pitches += step->pitch;
    clarities += step->clarity;
    if (count >= needed + HOLD_STEPS_UNCLEAR * (1 - clarities / count)) {
      *hold = (Hold){i, last, pitches / count, clarities / count};
      return true;
    }
    if (needed > (float)(last - first + 1)) {
      break;
    }
  }
  return false;
}

int64_t trail_line_start(const Trail* trail, int64_t first, int64_t last) {
  int64_t start = last;
  while (start > first && trail_spread(trail, start - 1, start) < LEAP) {
    --start;
  }
  return start;
}

int64_t trail_find_attack(const Trail* trail, int64_t first, int64_t last, int64_t near,
                          float least_db) {
  int64_t found = TRAIL_NONE;
  float best_db = ATTACK_DB;
  for (int64_t i = last; i >= first && i >= near - ATTACK_REACH_STEPS; --i) {
    const float rise_db = trail_at(trail, i)->rise_db - ATTACK_DB_A_STEP * fabsf((float)(i - near));
    if (rise_db > best_db && trail_at(trail, i + TRAIL_LEVEL_LEAD)->level_db > least_db) {
      best_db = rise_db;
      found = i;
    }
  }
  return found;
}

bool trail_is_drum(const Trail* trail, int64_t first, int64_t last) {
  const int64_t start = trail_line_start(trail, first, last) + UNSETTLED_STEPS;
  const int64_t middle = (start + last) / 2;
  if (middle <= start) {
    return false;
  }
  const float first_fall = trail_at(trail, start)->pitch - trail_at(trail, middle)->pitch;
  const float second_fall = trail_at(trail, middle)->pitch - trail_at(trail, last)->pitch;
  return first_fall + second_fall > DRUM_SEMITONES && second_fall > DRUM_SEMITONES / 4 &&
         trail_at(trail, last)->level_db < trail_peak_db(trail, start, last) - DRUM_DECAY_DB;
}
