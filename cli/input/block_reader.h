// Turns a decoder's samples into blocks for the plugin. It works ahead on a thread of its own,
// while the plugin is busy.
#pragma once

#include "cli/input/channels.h"
#include "cli/input/decoder.h"

/// Its samples have been through samples_clean().
typedef struct {
  float* planes[MAX_MEASURED_CHANNELS]; ///< One for each chosen channel
  uint32_t length;
} Block;

/// `interleaved` has the same stretch of all the file's channels. [reader-thread]
typedef void (*BlockWatcher)(const Block* block, const float* interleaved, void* context);

typedef struct {
  Channels channels;
  uint32_t block_samples; ///< No block crosses a multiple of this
  BlockWatcher watch;     ///< May be NULL
  void* context;
} BlockPlan;

typedef struct BlockReader BlockReader;

/// The reader has `decoder` and the watcher's context to itself until it is freed.
BlockReader* block_reader_new(Decoder* decoder, const BlockPlan* plan);
void block_reader_free(BlockReader* reader);

/// The next block, to be run in place; it lasts until the next call. The last has a length of 0.
const Block* block_reader_next(BlockReader* reader);
