#include "cli/summary/loudness.h"

#include "cli/report.h"
#include "plugin/protocol/ports.h"

#include <ebur128.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct LoudnessMeter {
  ebur128_state* state;
};

/// ITU-R BS.1770 leaves the LFE out, and adds 1.5 dB for speakers at the sides. In a layout with
/// none there, the back pair is the one that stands at 110°.
static int weighting(const AudioFormat* format, Speaker speaker) {
  const bool has_sides = memchr(format->speakers, SPEAKER_SIDE_LEFT, format->channels);
  const bool is_side = speaker == SPEAKER_SIDE_LEFT || speaker == SPEAKER_SIDE_RIGHT;
  const bool is_back = speaker == SPEAKER_BACK_LEFT || speaker == SPEAKER_BACK_RIGHT;
  if (speaker == SPEAKER_LFE) {
    return EBUR128_UNUSED;
  }
  return is_side || (is_back && !has_sides) ? EBUR128_LEFT_SURROUND : EBUR128_CENTER;
}

LoudnessMeter* loudness_meter_new(const AudioFormat* format) {
  // With a histogram, memory does not grow with the length.
  const int mode =
      EBUR128_MODE_I | EBUR128_MODE_LRA | EBUR128_MODE_TRUE_PEAK | EBUR128_MODE_HISTOGRAM;
  LoudnessMeter* const meter = or_exit(malloc(sizeof *meter));
  meter->state = or_exit(ebur128_init(format->channels, format->sample_rate, mode));
  for (unsigned channel = 0; channel < format->channels; ++channel) {
    ebur128_set_channel(meter->state, channel, weighting(format, format->speakers[channel]));
  }
  return meter;
}

void loudness_meter_add(LoudnessMeter* meter, const float* interleaved, size_t length) {
  ebur128_add_frames_float(meter->state, interleaved, length);
}

Loudness loudness_meter_finish(LoudnessMeter* meter) {
  Loudness loudness = {.true_peak_db = SILENCE_DB};
  ebur128_loudness_global(meter->state, &loudness.integrated_lufs);
  ebur128_loudness_range(meter->state, &loudness.range_lu);
  loudness.integrated_lufs = fmax(loudness.integrated_lufs, SILENCE_DB);
  for (unsigned channel = 0; channel < meter->state->channels; ++channel) {
    double peak = 0;
    ebur128_true_peak(meter->state, channel, &peak);
    loudness.true_peak_db = fmax(loudness.true_peak_db, 20 * log10(peak));
  }
  ebur128_destroy(&meter->state);
  free(meter);
  return loudness;
}
