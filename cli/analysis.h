// Plays one file through the plugin, as a host that renders would.
#pragma once

#include "cli/host.h"
#include "cli/input/decoder.h"
#include "cli/output/comparison.h"
#include "cli/summary/summary.h"

/// Writes the outputs and completes `summary`, which must have the file, its format and first
/// sample, the channels and the outputs' paths. `shared` is the picture of all inputs, or NULL.
/// Reports a failure and returns false.
bool analyse(const Host* host, const Options* options, Decoder* decoder, Comparison* shared,
             Summary* summary);
