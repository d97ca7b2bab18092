// Where an Ogg stream ends and where it is damaged, which libsndfile does not tell.
#pragma once

#include "cli/input/byte_source.h"

typedef struct {
  int64_t end;            ///< Of its last whole page
  bool has_ending;        ///< That page says that it is the last
  bool meets_another;     ///< Another stream begins before that
  int64_t damage_granule; ///< The position of the last page before one that is lost, or -1
} OggExtent;

/// Of the stream at `start`, which ends by `limit` or where the next begins.
OggExtent find_ogg_extent(ByteSource* source, int64_t start, int64_t limit);
