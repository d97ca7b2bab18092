// One instance as the engine sees it. Everything here is [engine-thread], but for init and destroy.
//
// A round polls it once, gathers its new audio into one batch or two, and delivers their results
// in the same order.
#pragma once

#include "plugin/dsp/bit_meter.h"
#include "plugin/engine/plan.h"
#include "plugin/pitch/tracker.h"
#include "plugin/protocol/column.h"

/// Jobs that follow each other in a batch.
typedef struct {
  uint32_t first;
  uint32_t count;
} JobRun;

/// An instance's part of one batch.
typedef struct {
  int64_t first_frame; ///< Its position
  uint32_t frame_count;
  JobRun meters; ///< Empty if there is no frame or the newest is silent
  JobRun spectra;
  JobRun autocorrelations;
  JobRun lag_curve;
  int64_t end; ///< The position after its newest sample
  uint32_t step_count;
  PitchStep steps[PITCH_MAX_STEPS];
} Share;

/// Room for the new samples of one share, which instances use in turn.
typedef struct {
  float channels[MAX_CHANNELS][PLAN_MAX_STEP + RESAMPLER_MAX_TAPS];
} GatherSpace;

typedef struct {
  Link link;

  uint32_t settings_version;
  uint32_t stretch_version;
  Plan plan;
  Stretch stretch;
  int64_t cursor; ///< Audio before this position has been gathered

  BitMeter* bit_meter;
  PitchInput pitch_input;
  PitchTracker pitch_tracker;
  Readings readings;
  Status status;

  Queued column; ///< The one that `cells` is being merged for
  ColumnCell cells[COLUMN_MAX_CELLS];
} Analyser;

/// `analyser` starts as all zeros, and is destroyed whether or not this succeeds.
bool analyser_init(Analyser* analyser, double sample_rate, uint32_t channel_count);
void analyser_destroy(Analyser* analyser);

/// Takes in new settings and audio. True if there is audio to gather.
bool analyser_poll(Analyser* analyser);

static inline bool analyser_is_behind(const Analyser* analyser) {
  return analyser->cursor < analyser->stretch.end;
}

/// How many whole frames lie before a position.
int64_t analyser_frames_before(const Analyser* analyser, int64_t position);

/// Adds jobs for the next step of audio. False, with nothing changed, if the batch is too full;
/// an empty one never is.
bool analyser_gather(Analyser* analyser, GatherSpace* space, Batch* batch, Share* share);

/// Publishes the results of a share, which `backend` computed.
void analyser_deliver(Analyser* analyser, const Share* share, const Batch* batch,
                      const float* results, BackendChoice backend);

/// Publishes the status if it is new.
void analyser_report(Analyser* analyser, const char* device, const char* reason);
