// Which of a file's channels are analysed.
#pragma once

#include "cli/options.h"

/// The most for `--channel all`, which takes an instance of the plugin for each two, and for
/// libebur128.
enum { MAX_MEASURED_CHANNELS = 64 };

/// Neighbours in the file.
typedef struct {
  unsigned first; ///< From 0
  unsigned count;
  Source source; ///< SOURCE_BOTH unless there are two
} Channels;

/// Reports what the file called `name` lacks, and returns false.
bool channels_choose(const Options* options, const AudioFormat* format, const char* name,
                     Channels* channels);
