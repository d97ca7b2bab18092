#include "cli/input/converter.h"

#include "cli/report.h"
#include "plugin/dsp/resampler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PIECE_SAMPLES = 4096, CAPACITY = PIECE_SAMPLES + RESAMPLER_MAX_TAPS, MAX_RATIO = 48 };

struct Converter {
  Resampler resampler;
  bool is_resampling;
  size_t channels;
  int64_t made;       ///< Output samples
  int64_t held_start; ///< The input position of `held`
  size_t held_length;
  int64_t input_length; ///< -1 until the input ends
  float* held;          ///< CAPACITY for each output channel
  float* piece;         ///< As read, or one channel as made
};

Converter* converter_new(const SF_INFO* from, const AudioFormat* to) {
  const double ratio = (double)from->samplerate / to->sample_rate;
  if (fmax(ratio, 1 / ratio) > MAX_RATIO) {
    return NULL;
  }
  Converter* const converter = or_exit(calloc(1, sizeof *converter));
  resampler_init(&converter->resampler, from->samplerate, to->sample_rate);
  converter->is_resampling = ratio != 1;
  converter->channels = to->channels;
  converter->held_start = resampler_first_input(&converter->resampler, 0);
  converter->held_length = (size_t)-converter->held_start; // Silence
  converter->input_length = -1;
  converter->held = or_exit(calloc(converter->channels * CAPACITY, sizeof(float)));
  converter->piece = or_exit(calloc((size_t)from->channels * PIECE_SAMPLES, sizeof(float)));
  return converter;
}

void converter_free(Converter* converter) {
  if (converter) {
    free(converter->held);
    free(converter->piece);
    free(converter);
  }
}

/// Mono goes to the first two channels, and the first two go to mono. The others keep their place.
static float mapped(const float* sample, size_t from_channels, size_t channel, size_t channels) {
  if (channels == 1 && from_channels > 1) {
    return (sample[0] + sample[1]) / 2;
  }
  return channel < from_channels ? sample[channel] : channel == 1 ? sample[0] : 0;
}

/// Silence follows the input's end.
static void take_piece(Converter* converter, SoundFile* file) {
  const size_t from_channels = (size_t)file->info.channels;
  const size_t spent = (size_t)(resampler_first_input(&converter->resampler, converter->made) -
                                converter->held_start);
  const size_t kept = converter->held_length - spent;
  size_t length = sound_file_read(file, converter->piece, PIECE_SAMPLES);
  converter->held_start += (int64_t)spent;
  if (length == 0) {
    if (converter->input_length < 0) {
      converter->input_length = converter->held_start + (int64_t)kept;
    }
    length = PIECE_SAMPLES;
    memset(converter->piece, 0, length * from_channels * sizeof(float));
  }
  for (size_t channel = 0; channel < converter->channels; ++channel) {
    float* const held = converter->held + channel * CAPACITY;
    memmove(held, held + spent, kept * sizeof *held);
    for (size_t i = 0; i < length; ++i) {
      held[kept + i] =
          mapped(converter->piece + i * from_channels, from_channels, channel, converter->channels);
    }
  }
  converter->held_length = kept + length;
}

static int64_t makeable(const Converter* converter) {
  const int64_t held_end = converter->held_start + (int64_t)converter->held_length;
  return resampler_outputs_before(&converter->resampler, held_end) - converter->made;
}

size_t converter_read(Converter* converter, SoundFile* file, float* samples, size_t length) {
  while (makeable(converter) <= 0) {
    take_piece(converter, file);
  }
  const double left = converter->input_length < 0
                          ? INFINITY
                          : round((double)converter->input_length / converter->resampler.step) -
                                (double)converter->made;
  length = (size_t)fmax(
      0, fmin(fmin((double)length, PIECE_SAMPLES), fmin((double)makeable(converter), left)));
  for (size_t channel = 0; channel < converter->channels; ++channel) {
    const float* const held = converter->held + channel * CAPACITY;
    const float* made = converter->piece;
    if (converter->is_resampling) {
      resampler_run(&converter->resampler, held, converter->held_start, converter->made,
                    (uint32_t)length, converter->piece);
    } else {
      made = held + (converter->made - converter->held_start);
    }
    for (size_t i = 0; i < length; ++i) {
      samples[i * converter->channels + channel] = made[i];
    }
  }
  converter->made += (int64_t)length;
  return length;
}
