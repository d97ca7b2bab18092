// The work that a back end does: a list of independent jobs on one array of samples.
//
// Back ends keep nothing from one batch to the next, so a batch that fails on one is simply run
// on the other. shaders/job.glsl mirrors these layouts.
#pragma once

#include "plugin/protocol/ports.h"

#include <stdbool.h>
#include <stdint.h>

/// With N for the job's size, and B for N/2+1 bins:
typedef enum {
  JOB_MAGNITUDE,       ///< B levels in dBFS
  JOB_PHASE,           ///< Those, then B phases
  JOB_REASSIGNED,      ///< Those, then B frequencies in Hz and B times in samples
  JOB_AUTOCORRELATION, ///< N/2 lags
  JOB_METERS,          ///< One MeterSums
  JOB_PERIODS,         ///< One Periods
  JOB_KIND_COUNT,
} JobKind;

enum { FFT_SIZE_COUNT = 8 };

/// All that selects the code for a job. Stereo averages the channels' power.
typedef struct {
  JobKind kind;
  uint32_t size; ///< An FFT size; PERIODS_FFT_SIZE for JOB_PERIODS
  bool stereo;
} JobShape;

enum { JOB_SHAPE_COUNT = JOB_KIND_COUNT * FFT_SIZE_COUNT * 2 };

typedef struct {
  uint64_t bits[(JOB_SHAPE_COUNT + 63) / 64];
} ShapeSet;

typedef struct {
  JobShape shape;
  uint32_t input;  ///< Where its samples start in Batch.samples: even, unless it is JOB_PERIODS
  uint32_t right;  ///< Likewise for the right channel, if stereo
  uint32_t output; ///< Where its results start
  union {
    struct {
      TaperShape taper;
      float bin_hz;
      uint32_t quant_bits;
    } frame;
    struct {
      uint32_t length; ///< Samples; length + last_lag + PEAK_REACH must fit PERIODS_FFT_SIZE
      uint32_t first_lag;
      uint32_t last_lag;
    } periods;
  };
} Job;

/// The lower edge of the lowest octave band: 31.25 Hz / √2.
#define LOWEST_BAND_EDGE_HZ 22.097087F

/// Powers are of 2·X/Σw, so a full-scale sine peaks at 1.
typedef struct {
  float signal_energy; ///< Σv², averaged over the channels
  float error_energy;  ///< Σ(q-v)², likewise
  float peak_bin;      ///< The highest local maximum, or 0 if there is none
  float peak_power[3]; ///< At that bin and its neighbours
  float band_power[BAND_COUNT];
} MeterSums;

enum {
  PERIODS_FFT_SIZE = 512,
  PEAK_REACH = 3,          ///< Lags on each side that place a peak; also the least first_lag
  PERIODS_LAG_LIMIT = 176, ///< Above last_lag + PEAK_REACH
  MAX_PERIODS = 47,
};

/// Lower peaks are never a period.
#define LOWEST_PEAK 0.2F

/// The first peaks of the normalised autocorrelation, in order of lag.
typedef struct {
  float energy; ///< Σx², summed over the channels
  float count;
  struct {
    float lag;
    float height; ///< 1 for an exact period
  } peaks[MAX_PERIODS];
} Periods;

enum {
  BATCH_MAX_JOBS = 4096,
  BATCH_MAX_SAMPLES = 1 << 20,
  BATCH_MAX_RESULTS = 1 << 20,
  BATCH_MAX_SCRATCH = 1 << 20,
};

/// Amounts of each thing that a batch holds; all but `jobs` are in floats.
typedef struct {
  uint32_t jobs;
  uint32_t samples;
  uint32_t results;
  uint32_t scratch; ///< What a two-pass job keeps between its passes
} BatchLoad;

typedef struct {
  BatchLoad load;
  Job jobs[BATCH_MAX_JOBS];
  float samples[BATCH_MAX_SAMPLES];
} Batch;

uint32_t job_result_count(JobShape shape);
uint32_t job_scratch_count(JobShape shape);

/// A number below JOB_SHAPE_COUNT for each shape, and back.
uint32_t job_shape_index(JobShape shape);
JobShape job_shape_at(uint32_t index);

void shape_set_add(ShapeSet* set, JobShape shape);
bool shape_set_has(const ShapeSet* set, JobShape shape);
bool shape_set_covers(const ShapeSet* set, const ShapeSet* subset);
void shape_set_merge(ShapeSet* set, const ShapeSet* more);

/// Adds `count` jobs of this shape to `load`.
void batch_load_add(BatchLoad* load, JobShape shape, uint32_t count);
bool batch_has_room(const Batch* batch, const BatchLoad* more);

/// These need the room to be there. Each returns where the samples or the results start.
/// Samples are reserved in pairs.
uint32_t batch_reserve_samples(Batch* batch, uint32_t count);
uint32_t batch_add_job(Batch* batch, Job job);
