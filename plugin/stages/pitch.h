// What the pitch stage has just delivered.
#pragma once

#include "plugin/stages/stage.h"

/// The estimates that the turn has settled: one for each 5 ms, in order.
typedef struct {
  uint32_t count;
  PitchMessage points[64];
} PitchTrack;

const PitchTrack* pitch_track(const StageContext* context);
