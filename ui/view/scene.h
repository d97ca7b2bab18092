// What the window is looking at: the model through a layout, at a moment and a zoom. Drawing and
// the pointer both take their axes from here, so they cannot disagree.
#pragma once

#include "ui/draw/plot.h"
#include "ui/view/layout.h"

typedef struct {
  Model* model;
  Layout layout;
  double shown_seconds; ///< The time that "0 s" stands for
  double back_seconds;  ///< How far a frozen picture was dragged into the past
  double roll_note;     ///< At the middle of the piano roll
  double roll_goal;     ///< Where that is heading; 0 until a note was heard
} Scene;

/// Moves on by some time of the wall clock. Columns arrive in bursts; the picture glides.
void scene_advance(Scene* scene, double elapsed_seconds);

/// The range that a frequency axis may show.
Axis scene_frequency_limits(const Scene* scene);

Axis scene_frequency_axis(const Scene* scene);

/// As the ruler shows it, in seconds from now.
Axis scene_age_axis(const Scene* scene);

LevelScale scene_levels(const Scene* scene);

/// Its time axis ends on a whole number of pixels, so a picture can scroll without being redrawn.
Plot scene_plot(const Scene* scene);
