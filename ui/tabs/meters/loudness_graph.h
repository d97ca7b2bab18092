// Loudness against time, with the target and the places where the peak passed its limit.
#pragma once

#include "ui/draw/axis.h"
#include "ui/draw/paint.h"
#include "ui/model/model.h"
#include "ui/tabs/meters/loudness_log.h"

#define COLOUR_MOMENTARY 0xFF55608AU
#define COLOUR_SHORT_TERM COLOUR_PITCH
#define COLOUR_INTEGRATED COLOUR_TEXT

typedef struct {
  Rect plot;
  Axis time; ///< In the picture's seconds
  Axis lufs;
} LoudnessGraph;

/// `area` holds the rulers too.
LoudnessGraph loudness_graph_place(Rect area, double scale, const Model* model, double end_seconds);

void loudness_graph_draw(const Painter* painter, const LoudnessGraph* graph, const Model* model,
                         const LoudnessLog* log);

/// `x` counts from the window's corner.
LoudnessPoint loudness_graph_read(const LoudnessGraph* graph, const LoudnessLog* log, int x);
