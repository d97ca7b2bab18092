// Keeps the plot's image from frame to frame, so that scrolling draws only what is new.
#pragma once

#include "ui/draw/plot.h"

/// All zeros is an empty scroller.
typedef struct {
  cairo_surface_t* image;
  Plot drawn; ///< What the image shows; its series are not used
} Scroller;

void scroller_free(Scroller* scroller);

/// Brings the image up to date with a plot whose data changed from `changed_seconds` on.
void scroller_update(Scroller* scroller, const Plot* plot, double changed_seconds);
