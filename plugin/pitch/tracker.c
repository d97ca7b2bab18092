// A Viterbi search with a short lag. Costs are in units of 1 - clarity, for one step.
#include "plugin/pitch/tracker.h"

#include <string.h>

#define STEP_SECONDS ((float)PITCH_STEP / PITCH_RATE)

/// A sound has a pitch if over 60% of it repeats.
#define NO_PITCH_COST 0.4F
/// A note is quick to start and hard to end, which carries it over a rough patch.
#define START_COST 0.3F
#define END_COST 1.3F
/// For each octave moved in one step, and the most that any leap costs.
#define MOVE_COST 3.0F
#define LEAP_COST 2.0F
/// No voice glides further in one step, so a longer move begins a new note.
#define NOTE_OCTAVES 0.07F
/// The frames of a low note are further apart, and this is the ratio that it may glide between
/// them.
#define NOTE_RATIO 0.05F
/// Its pitch may be carried on past its newest frame by half the time between two.
#define MOST_SHARE 1.5F

/// Players get softer this slowly, and free strings die away slower than the second. A faster
/// fall means that the source has stopped and the room is sounding.
#define LOUDEST_FALL_DB_A_SECOND 3.0F
#define RECENT_FALL_DB_A_SECOND 30.0F
/// A note is doubted for each dB that it is this far under the recent peak: it is a tail. Likewise
/// if it was never within the second figure of the loudest: it is a breath or the background.
#define TAIL_DB 6.0F
#define TAIL_COST_A_DB 0.04F
#define BACKGROUND_DB 18.0F
#define BACKGROUND_COST_A_DB 0.03F
/// Both doubts fade as 1 - clarity falls under this, so a clean note is followed as it decays.
#define CLEAN_MISS 0.08F

/// The register is learnt over this time, from sound that is this close to the loudest.
#define REGISTER_SECONDS 0.5F
#define REGISTER_DB 10.0F
/// A pitch more than half an octave from it pays up to this much, and more when it is quiet.
#define STRAY_COST 0.06F
#define STRAY_COST_A_DB 0.005F

void pitch_tracker_reset(PitchTracker* tracker) {
  *tracker = (PitchTracker){.path_count = 1, .loudest_db = SILENCE_DB, .recent_db = SILENCE_DB};
}

static float stray_cost(const PitchTracker* tracker, float octave, float level_db) {
  const float octaves = lesser(greater(fabsf(octave - tracker->register_octave) - 0.5F, 0), 1);
  return tracker->register_trust * octaves *
         (STRAY_COST + STRAY_COST_A_DB * (tracker->loudest_db - level_db));
}

static float quiet_cost(const PitchTracker* tracker, const PitchPath* path, float level_db) {
  const float tail_db = greater(tracker->recent_db - level_db - TAIL_DB, 0);
  const float background_db = greater(tracker->loudest_db - path->note_peak_db - BACKGROUND_DB, 0);
  return (TAIL_COST_A_DB * tail_db + BACKGROUND_COST_A_DB * background_db) *
         lesser((1 - path->trail[0].clarity) / CLEAN_MISS, 1);
}

static void inherit_trail(PitchPath* path, const PitchPath* before) {
  memcpy(&path->trail[1], before->trail, PITCH_LOW_LAG_STEPS * sizeof *path->trail);
}

static PitchPath path_to_silence(const PitchTracker* tracker, PitchChoice estimate) {
  PitchPath path = {.cost = tracker->paths[0].cost, .trail = {estimate}};
  const PitchPath* before = &tracker->paths[0];
  for (uint32_t i = 1; i < tracker->path_count; ++i) {
    if (tracker->paths[i].cost + END_COST < path.cost) {
      before = &tracker->paths[i];
      path.cost = before->cost + END_COST;
    }
  }
  path.cost += NO_PITCH_COST;
  inherit_trail(&path, before);
  return path;
}

static PitchPath path_to_candidate(const PitchTracker* tracker, float level_db,
                                   const PitchCandidate* candidate, HumStep hum_step) {
  PitchPath path = {.octave = log2f(candidate->hz),
                    .trail = {{candidate->hz, candidate->clarity, candidate->age_steps}}};
  const PitchPath* before = &tracker->paths[0];
  const PitchPath* same_note = NULL;
  float cheapest = INFINITY;
  for (uint32_t i = 0; i < tracker->path_count; ++i) {
    const PitchPath* const from = &tracker->paths[i];
    const float octaves = fabsf(from->octave - path.octave);
    float cost = from->cost + (i ? lesser(MOVE_COST * octaves, LEAP_COST) : START_COST);
    if (cost >= cheapest) {
      continue;
    }
    const bool continues = i && octaves < NOTE_OCTAVES;
    path.note_peak_db = continues ? greater(from->note_peak_db, level_db) : level_db;
    cost += quiet_cost(tracker, &path, level_db);
    if (cost < cheapest) {
      cheapest = cost;
      before = from;
      same_note = continues ? from : NULL;
    }
  }
  path.note_peak_db = same_note ? greater(same_note->note_peak_db, level_db) : level_db;
  path.cost = cheapest + candidate->cost + stray_cost(tracker, path.octave, level_db);
  inherit_trail(&path, before);

  // Hum is followed like any note, so that it explains its peaks, and is reported as no pitch.
  path.hum = same_note ? same_note->hum : (HumWatch){0};
  hum_step.hz = candidate->hz;
  hum_step.clarity = candidate->clarity;
  if (hum_watch_step(&path.hum, &tracker->evidence.hum, &hum_step)) {
    path.trail[0].hz = 0;
  }
  return path;
}

static void learn_register(PitchTracker* tracker, const PitchPath* best, float level_db) {
  const float loudness = 1 - (tracker->loudest_db - level_db) / REGISTER_DB;
  const float weight = best->trail[0].clarity * loudness * STEP_SECONDS / REGISTER_SECONDS;
  if (best->trail[0].hz > 0 && weight > 0) {
    tracker->register_trust += weight * (1 - tracker->register_trust);
    tracker->register_octave +=
        weight / tracker->register_trust * (best->octave - tracker->register_octave);
  }
}

void pitch_tracker_step(PitchTracker* tracker, const PitchStep* step, const float* results,
                        const PitchLimits* limits) {
  pitch_evidence_update(&tracker->evidence, step, results);
  tracker->loudest_db =
      greater(step->level_db, tracker->loudest_db - LOUDEST_FALL_DB_A_SECOND * STEP_SECONDS);
  tracker->recent_db =
      greater(step->level_db, tracker->recent_db - RECENT_FALL_DB_A_SECOND * STEP_SECONDS);

  const HumStep levels = {.power = power_of(step->level_db),
                          .loudest_power = power_of(tracker->loudest_db)};

  PitchCandidate candidates[PITCH_MAX_CANDIDATES];
  const uint32_t count =
      pitch_candidates_find(&tracker->evidence, step, levels.power, limits, candidates);
  PitchPath paths[PITCH_MAX_CANDIDATES + 1];
  paths[0] = path_to_silence(tracker, (PitchChoice){0, count ? candidates[0].clarity : 0, 0});
  const PitchPath* best = &paths[0];
  for (uint32_t i = 1; i <= count; ++i) {
    paths[i] = path_to_candidate(tracker, step->level_db, &candidates[i - 1], levels);
    best = paths[i].cost < best->cost ? &paths[i] : best;
  }

  learn_register(tracker, best, step->level_db);
  tracker->path_count = count + 1;
  for (uint32_t i = 0; i <= count; ++i) {
    tracker->paths[i] = paths[i];
    tracker->paths[i].cost -= best->cost;
  }
  if (best != paths && best->trail[0].hz == 0) {
    hum_remember(&tracker->evidence.hum, &best->hum, levels.loudest_power);
  }
  tracker->best = (uint32_t)(best - paths);
  tracker->newest_index = step->index;
  ++tracker->waiting;
}

static bool is_same_note(PitchChoice a, PitchChoice b) {
  return fabsf(a.hz - b.hz) < NOTE_RATIO * a.hz;
}

/// The pitch `back` steps ago, on the line through the two measurements of its note that are
/// nearest to then.
static float pitch_at(const PitchChoice* trail, uint32_t back) {
  uint32_t early = back;
  uint32_t late = back;
  for (uint32_t i = back;
       i-- > 0 && late + trail[late].age_steps > back && is_same_note(trail[i + 1], trail[i]);) {
    if (i + trail[i].age_steps < late + trail[late].age_steps) {
      early = late;
      late = i;
    }
  }
  const float early_age = (float)(early + trail[early].age_steps);
  const float late_age = (float)(late + trail[late].age_steps);
  const float share = early == late ? 0 : (early_age - (float)back) / (early_age - late_age);
  return trail[early].hz + lesser(share, MOST_SHARE) * (trail[late].hz - trail[early].hz);
}

bool pitch_tracker_take(PitchTracker* tracker, PitchEstimate* estimate) {
  if (tracker->waiting <= PITCH_LAG_STEPS) {
    return false;
  }
  const PitchChoice* const trail = tracker->paths[tracker->best].trail;
  const uint32_t back = tracker->waiting - 1;
  if (trail[back].hz > 0 && trail[back].hz < PITCH_BANDS[1].lowest_hz &&
      back < PITCH_LOW_LAG_STEPS) {
    return false;
  }
  *estimate = (PitchEstimate){tracker->newest_index - back, tracker->newest_index,
                              pitch_at(trail, back), trail[back].clarity};
  --tracker->waiting;
  return true;
}
