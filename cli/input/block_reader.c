#include "cli/input/block_reader.h"

#include "cli/report.h"

#include <stdlib.h>

struct BlockReader {
  Decoder* decoder;
  BlockPlan plan;
  unsigned file_channels;
  float* interleaved;
  float* channels[MAX_CHANNELS];
};

static float* samples_new(size_t count) {
  return or_exit(calloc(count, sizeof(float)));
}

BlockReader* block_reader_new(Decoder* decoder, const BlockPlan* plan) {
  BlockReader* const reader = or_exit(calloc(1, sizeof *reader));
  reader->decoder = decoder;
  reader->plan = *plan;
  reader->file_channels = decoder_format(decoder)->channels;
  reader->interleaved = samples_new((size_t)plan->block_samples * (reader->file_channels + 1));
  for (unsigned channel = 0; channel < MAX_CHANNELS; ++channel) {
    reader->channels[channel] = samples_new(plan->block_samples);
  }
  return reader;
}

void block_reader_free(BlockReader* reader) {
  for (unsigned channel = 0; channel < MAX_CHANNELS; ++channel) {
    free(reader->channels[channel]);
  }
  free(reader->interleaved);
  free(reader);
}

static size_t read_channels(BlockReader* reader, float* const channels[]) {
  const BlockPlan* const plan = &reader->plan;
  if (reader->file_channels == 1) {
    return decoder_read(reader->decoder, channels[0], plan->block_samples);
  }
  const size_t length = decoder_read(reader->decoder, reader->interleaved, plan->block_samples);
  for (unsigned channel = 0; channel < plan->channel_count; ++channel) {
    const float* const first = reader->interleaved + plan->first_channel + channel;
    for (size_t i = 0; i < length; ++i) {
      channels[channel][i] = first[i * reader->file_channels];
    }
  }
  return length;
}

static void add_to_stats(BlockReader* reader, float* const channels[], size_t length) {
  const BlockPlan* const plan = &reader->plan;
  for (unsigned channel = 0; channel < plan->channel_count; ++channel) {
    samples_sanitise(channels[channel], length);
  }
  if (plan->source == SOURCE_MID || plan->source == SOURCE_SIDE) {
    const float sign = plan->source == SOURCE_MID ? 1 : -1;
    float* const mixed = reader->interleaved;
    for (size_t i = 0; i < length; ++i) {
      mixed[i] = (channels[0][i] + sign * channels[1][i]) / 2;
    }
    sample_stats_add(plan->stats, mixed, length);
    return;
  }
  if (plan->source != SOURCE_RIGHT) {
    sample_stats_add(plan->stats, channels[0], length);
  }
  if (plan->source != SOURCE_LEFT && plan->channel_count == 2) {
    sample_stats_add(plan->stats, channels[1], length);
  }
}

HostedBlock block_reader_next(BlockReader* reader) {
  float* const* const channels = reader->channels;
  const size_t length = read_channels(reader, channels);
  if (reader->plan.stats) {
    add_to_stats(reader, channels, length);
  }
  return (HostedBlock){{channels[0], channels[1]}, {channels[0], channels[1]}, (uint32_t)length};
}
