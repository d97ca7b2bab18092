#include "plugin/analysis/pitch_tracker.h"

#include <string.h>

static float transition_cost(const PitchPath* from, const PitchPath* to) {
  if ((from->trail[0].hz > 0) != (to->trail[0].hz > 0)) {
    return 0.4F;
  }
  return 2 * fminf(fabsf(from->octave - to->octave), 1);
}

bool pitch_tracker_step(PitchTracker* tracker, const PitchStep* step, const float* results,
                        const PitchLimits* limits, PitchEstimate* estimate) {
  PitchCandidate candidates[PITCH_MAX_CANDIDATES];
  const uint32_t count = pitch_candidates_find(step, results, limits, candidates);
  const float level = step->level_db - SILENCE_DB;
  tracker->loudest_db = fmaxf(level, tracker->loudest_db - 0.03F);

  PitchPath paths[PITCH_MAX_CANDIDATES + 1];
  paths[0] = (PitchPath){0.35F - 0.03F * fmaxf(tracker->loudest_db - level - 25, 0),
                         0,
                         {{step->index, 0, count ? candidates[0].clarity : 0}}};
  for (uint32_t i = 0; i < count; ++i) {
    paths[i + 1] = (PitchPath){candidates[i].cost,
                               log2f(candidates[i].hz),
                               {{step->index, candidates[i].hz, candidates[i].clarity}}};
  }
  const PitchPath* best = paths;
  for (PitchPath* path = paths; path <= &paths[count]; ++path) {
    const PitchPath* before = tracker->paths;
    float cheapest = tracker->path_count ? INFINITY : 0;
    for (uint32_t i = 0; i < tracker->path_count; ++i) {
      const float cost = tracker->paths[i].cost + transition_cost(&tracker->paths[i], path);
      if (cost < cheapest) {
        cheapest = cost;
        before = &tracker->paths[i];
      }
    }
    path->cost += cheapest;
    memcpy(&path->trail[1], before->trail, PITCH_LAG_STEPS * sizeof *path->trail);
    best = path->cost < best->cost ? path : best;
  }
  *estimate = best->trail[PITCH_LAG_STEPS];
  tracker->path_count = count + 1;
  for (uint32_t i = 0; i <= count; ++i) {
    tracker->paths[i] = paths[i];
    tracker->paths[i].cost -= best->cost;
  }
  tracker->steps_seen += tracker->steps_seen <= PITCH_LAG_STEPS;
  return tracker->steps_seen > PITCH_LAG_STEPS;
}
