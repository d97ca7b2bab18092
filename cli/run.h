// Does all the inputs of a command line.
#pragma once

#include "cli/options.h"

/// False if any of them failed, which is then reported; the others are still done.
bool run_all(const Options* options);
