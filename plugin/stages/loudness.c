// Loudness, its range and the true peak of all inputs, as in EBU R 128.
#include "plugin/stages/slices.h"

#include <ebur128.h>
#include <math.h>

/// The standard's own step. Short-term loudness sums three seconds each time it is asked.
#define READING_SECONDS 0.1
/// A histogram in steps of 0.1 LU keeps memory flat however long the programme is.
enum {
  MODES = EBUR128_MODE_I | EBUR128_MODE_LRA | EBUR128_MODE_TRUE_PEAK | EBUR128_MODE_HISTOGRAM,
  CHUNK_SAMPLES = 1024,
};

typedef struct {
  ebur128_state* meter; ///< NULL until the first audio, or for want of memory
  uint32_t restarts;
  int64_t measured_samples;
} Loudness;

static void close_meter(void* state) {
  Loudness* const loudness = state;
  if (loudness->meter) {
    ebur128_destroy(&loudness->meter);
  }
}

static void reset(void* state, StageContext* context, ResetReason reason) {
  Loudness* const loudness = state;
  const Settings* const settings = &context->plan.settings;
  LoudnessReading* const reading = &context->readings.loudness;
  if (reason == RESET_GAP) {
    reading->has_skipped |= settings->enabled;
  } else if (reason != RESET_SETTINGS || loudness->restarts != settings->meter_restarts) {
    close_meter(loudness);
    *loudness = (Loudness){.restarts = settings->meter_restarts};
    *reading = NO_LOUDNESS_READING;
  } else if (!settings->enabled) {
    reading->momentary_lufs = reading->short_lufs = SILENCE_DB;
  }
}

static float ask(int (*question)(ebur128_state*, double*), ebur128_state* meter) {
  double answer = SILENCE_DB;
  question(meter, &answer);
  return (float)fmax(answer, SILENCE_DB);
}

static void read_loudness(ebur128_state* meter, LoudnessReading* reading) {
  reading->momentary_lufs = ask(ebur128_loudness_momentary, meter);
  reading->short_lufs = ask(ebur128_loudness_shortterm, meter);
  reading->integrated_lufs = ask(ebur128_loudness_global, meter);
  reading->range_lu = fmaxf(ask(ebur128_loudness_range, meter), 0);
}

static void read_true_peak(ebur128_state* meter, LoudnessReading* reading) {
  for (unsigned channel = 0; channel < meter->channels; ++channel) {
    double peak = 0;
    ebur128_true_peak(meter, channel, &peak);
    reading->true_peak_db = fmaxf(reading->true_peak_db, decibels_of_power(peak * peak));
  }
}

static void feed(ebur128_state* meter, const StageContext* context, Slice slice) {
  float planar[CHUNK_SAMPLES];
  float frames[CHUNK_SAMPLES * MAX_CHANNELS];
  for (uint32_t done = 0; done < slice.count; done += CHUNK_SAMPLES) {
    const uint32_t count = slice.count - done < CHUNK_SAMPLES ? slice.count - done : CHUNK_SAMPLES;
    for (uint32_t c = 0; c < meter->channels; ++c) {
      stage_read_input(context, c, slice.start + done, count, planar);
      for (uint32_t i = 0; i < count; ++i) {
        frames[i * meter->channels + c] = planar[i];
      }
    }
    ebur128_add_frames_float(meter, frames, count);
  }
}

static void gather(void* state, StageContext* context, const Turn* turn) {
  Loudness* const loudness = state;
  const Plan* const plan = &context->plan;
  LoudnessReading* const reading = &context->readings.loudness;
  if (!plan->settings.enabled) {
    return;
  }
  if (!loudness->meter) {
    loudness->meter =
        ebur128_init(plan->input_count, (unsigned long)lround(plan->sample_rate), MODES);
  }
  if (!loudness->meter) {
    reading->has_skipped = true;
    return;
  }
  const int64_t period = llround(READING_SECONDS * plan->sample_rate);
  FOR_EACH_SLICE(slice, turn, period) {
    feed(loudness->meter, context, slice);
    if (slice.completes_period && slice.start + slice.count + period > turn->end) {
      read_loudness(loudness->meter, reading);
    }
  }
  read_true_peak(loudness->meter, reading);
  loudness->measured_samples += turn->end - turn->start;
  reading->seconds = (float)((double)loudness->measured_samples / plan->sample_rate);
}

const Stage LOUDNESS_STAGE = {.state_size = sizeof(Loudness),
                              .takes_all_audio = true,
                              .close = close_meter,
                              .reset = reset,
                              .gather = gather};
