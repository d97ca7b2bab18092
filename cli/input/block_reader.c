#include "cli/input/block_reader.h"

#include "cli/report.h"

#include <pthread.h>
#include <stdlib.h>

enum { SLOT_COUNT = 8 };

typedef struct {
  float* channels[MAX_CHANNELS];
  size_t length;
} Slot;

struct BlockReader {
  Decoder* decoder;
  BlockPlan plan;
  unsigned file_channels;
  float* interleaved;
  Slot slots[SLOT_COUNT];

  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  size_t filled_count;
  size_t taken_count; ///< The last one taken is still in use
  bool is_stopping;
};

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

/// False if the reader is stopping instead.
static bool wait_for_free_slot(BlockReader* reader) {
  pthread_mutex_lock(&reader->lock);
  while (!reader->is_stopping && reader->filled_count - reader->taken_count == SLOT_COUNT - 1) {
    pthread_cond_wait(&reader->changed, &reader->lock);
  }
  const bool is_free = !reader->is_stopping;
  pthread_mutex_unlock(&reader->lock);
  return is_free;
}

static void* read_ahead(void* context) {
  BlockReader* const reader = context;
  for (bool has_ended = false; !has_ended && wait_for_free_slot(reader);) {
    Slot* const slot = &reader->slots[reader->filled_count % SLOT_COUNT];
    slot->length = read_channels(reader, slot->channels);
    has_ended = slot->length == 0;
    if (reader->plan.stats) {
      add_to_stats(reader, slot->channels, slot->length);
    }
    pthread_mutex_lock(&reader->lock);
    ++reader->filled_count;
    pthread_cond_signal(&reader->changed);
    pthread_mutex_unlock(&reader->lock);
  }
  return NULL;
}

BlockReader* block_reader_new(Decoder* decoder, const BlockPlan* plan) {
  BlockReader* const reader = or_exit(calloc(1, sizeof *reader));
  const size_t channel_bytes = plan->block_samples * sizeof(float);
  reader->decoder = decoder;
  reader->plan = *plan;
  reader->file_channels = decoder_format(decoder)->channels;
  reader->interleaved = or_exit(calloc(reader->file_channels + 1, channel_bytes));
  for (Slot* slot = reader->slots; slot < reader->slots + SLOT_COUNT; ++slot) {
    slot->channels[0] = or_exit(calloc(MAX_CHANNELS, channel_bytes));
    slot->channels[1] = slot->channels[0] + plan->block_samples;
  }
  pthread_mutex_init(&reader->lock, NULL);
  pthread_cond_init(&reader->changed, NULL);
  return or_exit(pthread_create(&reader->thread, NULL, read_ahead, reader) == 0 ? reader : NULL);
}

void block_reader_free(BlockReader* reader) {
  pthread_mutex_lock(&reader->lock);
  reader->is_stopping = true;
  pthread_cond_signal(&reader->changed);
  pthread_mutex_unlock(&reader->lock);
  pthread_join(reader->thread, NULL);

  pthread_cond_destroy(&reader->changed);
  pthread_mutex_destroy(&reader->lock);
  for (size_t i = 0; i < SLOT_COUNT; ++i) {
    free(reader->slots[i].channels[0]);
  }
  free(reader->interleaved);
  free(reader);
}

HostedBlock block_reader_next(BlockReader* reader) {
  pthread_mutex_lock(&reader->lock);
  while (reader->filled_count == reader->taken_count) {
    pthread_cond_wait(&reader->changed, &reader->lock);
  }
  const Slot* const slot = &reader->slots[reader->taken_count++ % SLOT_COUNT];
  // Waking the thread for several blocks at once saves switching to it for each.
  if (reader->filled_count - reader->taken_count < SLOT_COUNT / 4) {
    pthread_cond_signal(&reader->changed);
  }
  pthread_mutex_unlock(&reader->lock);
  float* const* const channels = slot->channels;
  return (HostedBlock){
      {channels[0], channels[1]}, {channels[0], channels[1]}, (uint32_t)slot->length};
}
