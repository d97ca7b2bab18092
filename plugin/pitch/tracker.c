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

/// Players get softer this slowly, and free strings die away slower than the second. A faster
/// fall means that the source has stopped and the room is sounding.
#define LOUDEST_FALL_DB_A_SECOND 3.0F
#define RECENT_FALL_DB_A_SECOND 35.0F
/// A note is doubted for each dB that it is this far under the recent peak: it is a tail. Likewise
/// if it was never within the second figure of the loudest: it is a breath or the background.
#define TAIL_DB 10.0F
#define TAIL_COST_A_DB 0.06F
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

/// Mains and its second harmonic lie 35 cents or more from every note; this is 21.
#define MAINS_TOLERANCE 0.012F
/// No voice stays that close for so long by chance.
enum { HUM_STEPS = 15 };
/// Such a tone is hum if it has stayed this far under the loudest, or is faint and not a test tone.
#define HUM_UNDER_DB 12.0F
#define FAINT_DB (-40.0F)
#define TEST_TONE_CLARITY 0.9999F

// fminf() and fmaxf() are library calls, for the sake of NaN, which cannot occur here.
static float lesser(float a, float b) {
  return a < b ? a : b;
}

static float greater(float a, float b) {
  return a > b ? a : b;
}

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

static bool is_mains(float hz) {
  static const float mains_hz[] = {50, 60, 100, 120};
  bool found = false;
  for (size_t i = 0; i < sizeof mains_hz / sizeof *mains_hz; ++i) {
    found |= fabsf(hz - mains_hz[i]) < MAINS_TOLERANCE * mains_hz[i];
  }
  return found;
}

/// Hum is followed like any note, so that it explains its peaks, and is reported as no pitch.
static void hide_hum(const PitchTracker* tracker, PitchPath* path, const PitchPath* same_note,
                     float level_db) {
  PitchEstimate* const estimate = &path->trail[0];
  if (!same_note) {
    path->mains_steps = is_mains(estimate->hz) ? 2 * HUM_STEPS : 0;
  } else {
    const int steps = same_note->mains_steps + (is_mains(estimate->hz) ? 1 : -2);
    path->mains_steps = steps < 0 ? 0 : steps > 2 * HUM_STEPS ? 2 * HUM_STEPS : steps;
  }
  const bool stays = same_note && same_note->mains_steps;
  path->mains_peak_db = stays ? greater(same_note->mains_peak_db, level_db) : level_db;
  path->mains_clarity = greater(stays ? same_note->mains_clarity : 0, estimate->clarity);
  if (path->mains_steps >= HUM_STEPS &&
      (path->mains_peak_db < tracker->loudest_db - HUM_UNDER_DB ||
       (path->mains_peak_db < FAINT_DB && path->mains_clarity < TEST_TONE_CLARITY))) {
    estimate->hz = 0;
  }
}

static void inherit_trail(PitchPath* path, const PitchPath* before) {
  memcpy(&path->trail[1], before->trail, PITCH_LAG_STEPS * sizeof *path->trail);
}

static PitchPath path_to_silence(const PitchTracker* tracker, PitchEstimate estimate) {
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

static PitchPath path_to_candidate(const PitchTracker* tracker, const PitchStep* step,
                                   const PitchCandidate* candidate) {
  const float level_db = step->level_db;
  PitchPath path = {.octave = log2f(candidate->hz),
                    .trail = {{step->index, candidate->hz, candidate->clarity}}};
  const PitchPath* before = &tracker->paths[0];
  const PitchPath* same_note = NULL;
  float cheapest = INFINITY;
  for (uint32_t i = 0; i < tracker->path_count; ++i) {
    const PitchPath* const from = &tracker->paths[i];
    const float octaves = fabsf(from->octave - path.octave);
    const bool continues = i && octaves < NOTE_OCTAVES;
    path.note_peak_db = continues ? greater(from->note_peak_db, level_db) : level_db;
    const float cost = from->cost + (i ? lesser(MOVE_COST * octaves, LEAP_COST) : START_COST) +
                       quiet_cost(tracker, &path, level_db);
    if (cost < cheapest) {
      cheapest = cost;
      before = from;
      same_note = continues ? from : NULL;
    }
  }
  path.note_peak_db = same_note ? greater(same_note->note_peak_db, level_db) : level_db;
  path.cost = cheapest + candidate->cost + stray_cost(tracker, path.octave, level_db);
  hide_hum(tracker, &path, same_note, level_db);
  inherit_trail(&path, before);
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

bool pitch_tracker_step(PitchTracker* tracker, const PitchStep* step, const float* results,
                        const PitchLimits* limits, PitchEstimate* estimate) {
  tracker->loudest_db =
      greater(step->level_db, tracker->loudest_db - LOUDEST_FALL_DB_A_SECOND * STEP_SECONDS);
  tracker->recent_db =
      greater(step->level_db, tracker->recent_db - RECENT_FALL_DB_A_SECOND * STEP_SECONDS);

  PitchCandidate candidates[PITCH_MAX_CANDIDATES];
  const uint32_t count = pitch_candidates_find(step, results, limits, candidates);
  PitchPath paths[PITCH_MAX_CANDIDATES + 1];
  paths[0] =
      path_to_silence(tracker, (PitchEstimate){step->index, 0, count ? candidates[0].clarity : 0});
  const PitchPath* best = &paths[0];
  for (uint32_t i = 1; i <= count; ++i) {
    paths[i] = path_to_candidate(tracker, step, &candidates[i - 1]);
    best = paths[i].cost < best->cost ? &paths[i] : best;
  }

  learn_register(tracker, best, step->level_db);
  tracker->path_count = count + 1;
  for (uint32_t i = 0; i <= count; ++i) {
    tracker->paths[i] = paths[i];
    tracker->paths[i].cost -= best->cost;
  }
  *estimate = best->trail[PITCH_LAG_STEPS];
  tracker->steps_seen += tracker->steps_seen <= PITCH_LAG_STEPS;
  return tracker->steps_seen > PITCH_LAG_STEPS;
}
