// Does the files of a command line, one after another.
#pragma once

#include "cli/options.h"

/// False if any of them failed, which is then reported; the others are still done.
bool batch_run(const Options* options);
