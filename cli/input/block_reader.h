// Turns a decoder's samples into blocks for the plugin, and sums them up on the way.
// It works ahead on a thread of its own, while the plugin is busy.
#pragma once

#include "cli/hosted.h"
#include "cli/input/decoder.h"
#include "cli/stats/sample_stats.h"

typedef struct {
  unsigned first_channel; ///< From 0
  unsigned channel_count; ///< 1 or 2
  Source source;          ///< What `stats` sees of two channels
  uint32_t block_samples;
  SampleStats* stats; ///< May be NULL; complete when the reader is freed
} BlockPlan;

typedef struct BlockReader BlockReader;

/// The reader has `decoder` to itself until it is freed.
BlockReader* block_reader_new(Decoder* decoder, const BlockPlan* plan);
void block_reader_free(BlockReader* reader);

/// The next block, to be run in place; it lasts until the next call. The last has a length of 0.
HostedBlock block_reader_next(BlockReader* reader);
