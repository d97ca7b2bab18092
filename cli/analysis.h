// Plays one file through the plugin, as a host that renders would.
#pragma once

#include "cli/host.h"
#include "cli/input/decoder.h"
#include "cli/output/outputs.h"
#include "cli/summary.h"

/// The hop that the plugin runs with. It is longer than the options say where no output would show
/// the frames in between.
uint32_t analysis_hop(const Options* options, const AudioFormat* format);

/// Fills `outputs` and completes `summary`, which must name the file, its channels and the source.
/// Reports a failure and returns false.
bool analyse(const Host* host, const Options* options, Decoder* decoder, double sample_rate,
             Outputs* outputs, Summary* summary);
