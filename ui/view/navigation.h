// Zooming and panning. A `factor` below 1 zooms in, and distances are in device pixels.
#pragma once

#include "ui/view/scene.h"

/// The frequency at row `y` of the plot stays where it is.
void navigate_zoom_frequency(Scene* scene, double factor, int y);
void navigate_pan_frequency(Scene* scene, int down_px);
void navigate_reset_frequency(Scene* scene);

/// Live, the present stays at the right. Frozen, the time at column `x` of the plot stays put.
void navigate_zoom_time(Scene* scene, double factor, int x);

/// Has an effect only while frozen.
void navigate_pan_time(Scene* scene, int right_px);
void navigate_reset_time(Scene* scene);

/// Zooming moves the floor, and panning moves floor and ceiling together.
void navigate_zoom_levels(Scene* scene, double factor);
void navigate_pan_levels(Scene* scene, int right_px);
void navigate_reset_levels(Scene* scene);
