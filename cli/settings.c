#include "cli/settings.h"

#include "plugin/protocol/log_axis.h"

#include <string.h>

enum {
  /// A run has a cost of its own, so blocks are long.
  MAX_BLOCK_SAMPLES = 16384,
  /// Yet their frames should still be in the cache when they are read.
  BLOCK_FRAME_BYTES = 1 << 19,
  /// More frames than this for each pixel of a picture's width do not show.
  FRAMES_PER_PIXEL = 4,
};

/// The `bits` port covers about a second, and is read after each block.
#define MAX_BLOCK_SECONDS 0.5

static SpectrumDetail spectrum_detail(const Options* options) {
  if (options_draw(options, PICTURE_SHARP)) {
    return SPECTRUM_REASSIGNED;
  }
  if (options_draw(options, PICTURE_PHASE)) {
    return SPECTRUM_PHASE;
  }
  const bool is_read = options_draw(options, PICTURE_MAGNITUDE) || options->outputs[OUTPUT_NPY] ||
                       options->summary != SUMMARY_NONE;
  return is_read ? SPECTRUM_MAGNITUDE : SPECTRUM_OFF;
}

static bool wants_notes(const Options* options) {
  return options->summary != SUMMARY_NONE || options_draw(options, PICTURE_NOTES) ||
         options->outputs[OUTPUT_NOTES] || options->outputs[OUTPUT_MIDI] ||
         options->outputs[OUTPUT_LABELS] || options->outputs[OUTPUT_CHORDS];
}

uint32_t bandwidth_hop(uint32_t fft_size) {
  return (uint32_t)fminf((float)fft_size, PORTS[PORT_HOP].range.maximum);
}

static uint32_t choose_hop(const Options* options, double expected_samples) {
  const uint32_t fft_size = (uint32_t)options->controls[PORT_FFT_SIZE];
  const bool draws_frames =
      options->outputs[OUTPUT_PNG] && options->picture.view < PICTURE_SPECTRUM;
  uint32_t hop = (uint32_t)options->controls[PORT_HOP];
  if (options->outputs[OUTPUT_NPY] || (draws_frames && options->hop_is_given)) {
    return hop;
  }
  if (!draws_frames) {
    return bandwidth_hop(fft_size);
  }
  // Frames still overlap by half, so that no click falls between two.
  const double pixel_samples = expected_samples / options->picture.width;
  while (2 * hop <= bandwidth_hop(fft_size / 2) && 2 * hop * FRAMES_PER_PIXEL <= pixel_samples) {
    hop *= 2;
  }
  return hop;
}

static uint32_t choose_block(const Options* options, const float* controls, double sample_rate) {
  static const double planes[] = {[SPECTRUM_OFF] = 1,
                                  [SPECTRUM_MAGNITUDE] = 1,
                                  [SPECTRUM_PHASE] = 2,
                                  [SPECTRUM_REASSIGNED] = 4};
  const double values = planes[(int)controls[PORT_SEND_SPECTRUM]] * controls[PORT_FFT_SIZE] / 2 +
                        controls[PORT_SEND_CONSTANT_Q] * LOG_AXIS_MAX_POINTS;
  // The long average needs the `level` port for each hop, to tell silence.
  const double frames =
      options_draw(options, PICTURE_SPECTRUM) ? 1 : BLOCK_FRAME_BYTES / (values * sizeof(float));
  return (uint32_t)fmin(fmin(MAX_BLOCK_SAMPLES, MAX_BLOCK_SECONDS * sample_rate),
                        frames * controls[PORT_HOP]);
}

Settings settings_for(const Options* options, double sample_rate, double expected_seconds) {
  Settings settings;
  float* const controls = settings.controls;
  memcpy(controls, options->controls, sizeof settings.controls);
  controls[PORT_FREEWHEEL] = 1;
  controls[PORT_SEND_PITCH] = 1;
  controls[PORT_SEND_NOTES] = wants_notes(options);
  controls[PORT_SEND_SPECTRUM] = (float)spectrum_detail(options);
  controls[PORT_SEND_CONSTANT_Q] =
      (float)(options_draw(options, PICTURE_CONSTANT_Q) || options_draw(options, PICTURE_SPECTRUM));
  controls[PORT_HOP] = (float)choose_hop(options, expected_seconds * sample_rate);
  settings.block_samples = choose_block(options, controls, sample_rate);
  return settings;
}
