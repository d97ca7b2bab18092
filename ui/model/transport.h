// Decides when the picture moves and when it holds: by the host's transport, bypass, the level of
// the input, and whether the plugin is run at all.
#pragma once

#include "ui/model/model.h"

/// Each takes a message whose position and rate are valid. The first is for any other stream.
void transport_follow(Model* model, Stream stream, int64_t position, double sample_rate);
void transport_hear(Model* model, const TransportMessage* message);
void transport_hear_levels(Model* model, const LevelsMessage* message);

/// Moves on by some time of the wall clock.
void transport_advance(Model* model, double elapsed_seconds);
