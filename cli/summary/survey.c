#include "cli/summary/survey.h"

#include "cli/report.h"
#include "cli/summary/clipping.h"
#include "plugin/dsp/samples.h"

#include <math.h>
#include <stdlib.h>

/// -72 dBFS, which the peaks of 16-bit dither stay under.
#define QUIETEST_SOUND 0x1p-12F
/// Under that of any encoding.
#define LOWEST_FULL_SCALE 0.9F

struct Survey {
  Summary* summary;
  LoudnessMeter* meter; ///< May be NULL
  Clipping clipping[MAX_MEASURED_CHANNELS];
  float mixed[];
};

Survey* survey_new(Summary* summary, bool measures_loudness, uint32_t block_samples) {
  Survey* const survey = or_exit(calloc(1, sizeof *survey + block_samples * sizeof(float)));
  survey->summary = summary;
  survey->meter = measures_loudness ? loudness_meter_new(&summary->format) : NULL;
  return survey;
}

static void find_sound(Summary* summary, const float* interleaved, size_t length) {
  const unsigned channels = summary->format.channels;
  for (unsigned channel = 0; channel < channels; ++channel) {
    for (size_t i = 0; i < length && !summary->holds_sound[channel]; ++i) {
      summary->holds_sound[channel] = fabsf(interleaved[i * channels + channel]) >= QUIETEST_SOUND;
    }
  }
}

void survey_add(const Block* block, const float* interleaved, void* context) {
  Survey* const survey = context;
  Summary* const summary = survey->summary;
  const Source source = summary->channels.source;
  const bool is_mixed = source == SOURCE_MID || source == SOURCE_SIDE;
  if (is_mixed) {
    samples_mix(survey->mixed, block->planes[0], block->planes[1], source == SOURCE_MID ? 1 : -1,
                block->length);
    sample_stats_add(&summary->sample_stats, survey->mixed, block->length);
  }
  const unsigned end = source == SOURCE_LEFT ? 1 : summary->channels.count;
  for (unsigned plane = source == SOURCE_RIGHT; plane < end; ++plane) {
    if (!is_mixed) {
      sample_stats_add(&summary->sample_stats, block->planes[plane], block->length);
    }
    if (is_mixed || summary->sample_stats.peak >= LOWEST_FULL_SCALE) {
      clipping_add(&survey->clipping[plane], block->planes[plane], block->length,
                   summary->format.full_scale);
    }
  }
  find_sound(summary, interleaved, block->length);
  if (survey->meter) {
    loudness_meter_add(survey->meter, interleaved, block->length);
  }
}

void survey_finish(Survey* survey) {
  if (!survey) {
    return;
  }
  for (size_t plane = 0; plane < MAX_MEASURED_CHANNELS; ++plane) {
    survey->summary->clipped += survey->clipping[plane].clipped;
  }
  if (survey->meter) {
    survey->summary->loudness = loudness_meter_finish(survey->meter);
  }
  free(survey);
}
