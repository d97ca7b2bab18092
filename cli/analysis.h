// Plays one file through the plugin, as a host that renders would.
#pragma once

#include "cli/host.h"
#include "cli/input/decoder.h"
#include "cli/output/outputs.h"
#include "cli/summary.h"

/// Fills `outputs` and completes `summary`, which must name the file, its channels and the source.
/// Reports a failure and returns false.
bool analyse(const Host* host, const Options* options, Decoder* decoder, double sample_rate,
             Outputs* outputs, Summary* summary);
