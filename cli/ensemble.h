// The instances of the plugin that analyse one file, as if they were one.
//
// One takes up to two channels. For more, each pair has an instance of its own, and their spectra
// are averaged; a leading one hears all of them folded into two, and gives pitch, notes and phase.
#pragma once

#include "cli/frame_joiner.h"
#include "cli/host.h"
#include "cli/input/block_reader.h"
#include "plugin/protocol/messages.h"

/// It lasts until the next one.
typedef struct {
  Message message;
  JoinedFrame frame; ///< Of MESSAGE_SPECTRUM, whose slices are not passed on
} Finding;

typedef struct Ensemble Ensemble;

/// `controls` has a value for each Port. NULL if the plugin refuses.
Ensemble* ensemble_new(const Host* host, unsigned channels, double sample_rate,
                       const float* controls, uint32_t block_samples);
void ensemble_free(Ensemble* ensemble);

void ensemble_run(Ensemble* ensemble, const Block* block);

/// Steps through what the last run found.
bool ensemble_next(Ensemble* ensemble, Finding* finding);

/// A control output. `bits` is the finest of any pair, and `dropped` the most.
float ensemble_read(const Ensemble* ensemble, Port port);
