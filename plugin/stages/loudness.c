// Loudness, its range and the true peak of all inputs, as in EBU R 128.
#include "plugin/stages/slices.h"

#include <ebur128.h>
#include <math.h>

/// The standard's own step. Short-term loudness sums three seconds each time it is asked.
#define READING_SECONDS 0.1
#define MOMENTARY_SECONDS 0.4
#define SHORT_TERM_SECONDS 3.0
/// A histogram in steps of 0.1 LU keeps memory flat however long the programme is.
enum {
  MODES = EBUR128_MODE_I | EBUR128_MODE_LRA | EBUR128_MODE_TRUE_PEAK | EBUR128_MODE_HISTOGRAM,
  CHUNK_SAMPLES = 1024,
};

typedef struct {
  ebur128_state* sums; ///< NULL until the first audio, or for want of memory
  int64_t samples;
} Meter;

typedef struct {
  Meter meter;
  /// The library cannot restart its totals alone, so the meter from before a restart gives the
  /// momentary and short-term readings until the new one has heard enough.
  Meter earlier;
  uint32_t restarts;
} Loudness;

static void close_meter(Meter* meter) {
  if (meter->sums) {
    ebur128_destroy(&meter->sums);
  }
  *meter = (Meter){0};
}

static void close_meters(void* state) {
  Loudness* const loudness = state;
  close_meter(&loudness->meter);
  close_meter(&loudness->earlier);
}

static void restart(Loudness* loudness, LoudnessReading* reading) {
  if (loudness->earlier.sums) {
    close_meter(&loudness->meter);
  } else {
    loudness->earlier = loudness->meter;
    loudness->meter = (Meter){0};
  }
  const LoudnessReading before = *reading;
  *reading = NO_LOUDNESS_READING;
  reading->momentary_lufs = before.momentary_lufs;
  reading->short_lufs = before.short_lufs;
}

static void reset(void* state, StageContext* context, ResetReason reason) {
  Loudness* const loudness = state;
  const Settings* const settings = &context->plan.settings;
  LoudnessReading* const reading = &context->readings.loudness;
  if (reason == RESET_GAP) {
    reading->has_skipped |= settings->enabled;
    return;
  }
  if (reason != RESET_SETTINGS) {
    close_meters(loudness);
    *reading = NO_LOUDNESS_READING;
  } else if (loudness->restarts != settings->meter_restarts) {
    restart(loudness, reading);
  }
  loudness->restarts = settings->meter_restarts;
  if (!settings->enabled) {
    reading->momentary_lufs = reading->short_lufs = SILENCE_DB;
  }
}

static float ask(int (*question)(ebur128_state*, double*), ebur128_state* meter) {
  double answer = SILENCE_DB;
  question(meter, &answer);
  return (float)fmax(answer, SILENCE_DB);
}

static bool has_heard(const Meter* meter, double seconds) {
  return meter->samples >= (int64_t)(seconds * (double)meter->sums->samplerate);
}

/// A span that is not yet full would count the rest as silence, and read too low.
static void read_loudness(const Loudness* loudness, LoudnessReading* reading) {
  const Meter* const oldest = loudness->earlier.sums ? &loudness->earlier : &loudness->meter;
  if (has_heard(oldest, MOMENTARY_SECONDS)) {
    reading->momentary_lufs = ask(ebur128_loudness_momentary, oldest->sums);
  }
  if (has_heard(oldest, SHORT_TERM_SECONDS)) {
    reading->short_lufs = ask(ebur128_loudness_shortterm, oldest->sums);
  }
  reading->integrated_lufs = ask(ebur128_loudness_global, loudness->meter.sums);
  reading->range_lu = fmaxf(ask(ebur128_loudness_range, loudness->meter.sums), 0);
}

static void read_true_peak(ebur128_state* meter, LoudnessReading* reading) {
  for (unsigned channel = 0; channel < meter->channels; ++channel) {
    double peak = 0;
    ebur128_true_peak(meter, channel, &peak);
    reading->true_peak_db = fmaxf(reading->true_peak_db, decibels_of_power(peak * peak));
  }
}

static void feed(Meter* meter, const StageContext* context, Slice slice) {
  const uint32_t channels = meter->sums->channels;
  float planar[CHUNK_SAMPLES];
  float frames[CHUNK_SAMPLES * MAX_CHANNELS];
  for (uint32_t done = 0; done < slice.count; done += CHUNK_SAMPLES) {
    const uint32_t count = slice.count - done < CHUNK_SAMPLES ? slice.count - done : CHUNK_SAMPLES;
    for (uint32_t c = 0; c < channels; ++c) {
      stage_read_input(context, c, slice.start + done, count, planar);
      for (uint32_t i = 0; i < count; ++i) {
        frames[i * channels + c] = planar[i];
      }
    }
    ebur128_add_frames_float(meter->sums, frames, count);
  }
  meter->samples += slice.count;
}

static void gather(void* state, StageContext* context, const Turn* turn) {
  Loudness* const loudness = state;
  Meter* const meter = &loudness->meter;
  const Plan* const plan = &context->plan;
  LoudnessReading* const reading = &context->readings.loudness;
  if (!plan->settings.enabled) {
    return;
  }
  if (!meter->sums) {
    meter->sums = ebur128_init(plan->input_count, (unsigned long)lround(plan->sample_rate), MODES);
  }
  if (!meter->sums) {
    reading->has_skipped = true;
    return;
  }
  const int64_t period = llround(READING_SECONDS * plan->sample_rate);
  FOR_EACH_SLICE(slice, turn, period) {
    feed(meter, context, slice);
    if (has_heard(meter, SHORT_TERM_SECONDS)) {
      close_meter(&loudness->earlier);
    } else if (loudness->earlier.sums) {
      feed(&loudness->earlier, context, slice);
    }
    if (slice.completes_period && slice.start + slice.count + period > turn->end) {
      read_loudness(loudness, reading);
    }
  }
  read_true_peak(meter->sums, reading);
  reading->seconds = (float)((double)meter->samples / plan->sample_rate);
}

const Stage LOUDNESS_STAGE = {.state_size = sizeof(Loudness),
                              .takes_all_audio = true,
                              .close = close_meters,
                              .reset = reset,
                              .gather = gather};
