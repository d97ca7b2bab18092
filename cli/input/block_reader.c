#include "cli/input/block_reader.h"

#include "cli/report.h"
#include "plugin/dsp/samples.h"

#include <pthread.h>
#include <stdlib.h>

enum { SLOT_COUNT = 8 };

struct BlockReader {
  Decoder* decoder;
  BlockPlan plan;
  unsigned file_channels;
  int64_t position;
  float* decoded;
  float* interleaved; ///< The same, cleaned
  Block slots[SLOT_COUNT];

  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  size_t filled_count;
  size_t taken_count; ///< The last one taken is still in use
  bool is_stopping;
};

static void read_block(BlockReader* reader, Block* block) {
  const BlockPlan* const plan = &reader->plan;
  const size_t stride = reader->file_channels;
  const size_t length =
      decoder_read(reader->decoder, reader->decoded,
                   plan->block_samples - (size_t)(reader->position % plan->block_samples));
  float* const interleaved = stride == 1 ? block->planes[0] : reader->interleaved;
  samples_clean(interleaved, reader->decoded, length * stride);
  for (unsigned plane = 0; stride > 1 && plane < plan->channels.count; ++plane) {
    const float* const first = interleaved + plan->channels.first + plane;
    for (size_t i = 0; i < length; ++i) {
      block->planes[plane][i] = first[i * stride];
    }
  }
  block->length = (uint32_t)length;
  reader->position += (int64_t)length;
  if (plan->watch) {
    plan->watch(block, interleaved, plan->context);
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
    Block* const slot = &reader->slots[reader->filled_count % SLOT_COUNT];
    read_block(reader, slot);
    has_ended = slot->length == 0;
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
  reader->decoded = or_exit(calloc(reader->file_channels + 1, channel_bytes));
  for (Block* slot = reader->slots; slot < reader->slots + SLOT_COUNT; ++slot) {
    slot->planes[0] = or_exit(calloc(plan->channels.count, channel_bytes));
    for (unsigned plane = 1; plane < plan->channels.count; ++plane) {
      slot->planes[plane] = slot->planes[plane - 1] + plan->block_samples;
    }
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
    free(reader->slots[i].planes[0]);
  }
  free(reader->decoded);
  free(reader->interleaved);
  free(reader);
}

const Block* block_reader_next(BlockReader* reader) {
  pthread_mutex_lock(&reader->lock);
  while (reader->filled_count == reader->taken_count) {
    pthread_cond_wait(&reader->changed, &reader->lock);
  }
  const Block* const slot = &reader->slots[reader->taken_count++ % SLOT_COUNT];
  // Waking the thread for several blocks at once saves switching to it for each.
  if (reader->filled_count - reader->taken_count < SLOT_COUNT / 4) {
    pthread_cond_signal(&reader->changed);
  }
  pthread_mutex_unlock(&reader->lock);
  return slot;
}
