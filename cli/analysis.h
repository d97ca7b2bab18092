// Plays one file through the plugin, as a host that renders would.
#pragma once

#include "cli/host.h"
#include "cli/input/decoder.h"
#include "cli/summary/summary.h"

/// Writes the outputs and completes `summary`, which must have the file, its format and first
/// sample, the channels and the outputs' paths. Reports a failure and returns false.
bool analyse(const Host* host, const Options* options, Decoder* decoder, Summary* summary);
