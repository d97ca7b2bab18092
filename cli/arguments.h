// Reads the command line.
#pragma once

#include "cli/options.h"

/// Reports wrong usage and returns false. `options` points into `arguments`.
bool arguments_parse(Options* options, int argument_count, char* arguments[]);
