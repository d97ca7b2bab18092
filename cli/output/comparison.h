// The picture of long averages against frequency: one file's, or several together.
#pragma once

#include "cli/output/picture_style.h"
#include "plugin/dsp/curve.h"

#include <stdio.h>

enum { MAX_COMPARED = 8 };

typedef struct Comparison Comparison;

/// `style` must outlive it.
Comparison* comparison_new(const PictureStyle* style, double tuning_hz);
void comparison_free(Comparison* comparison);

/// Copies both. The curve has no points if the file had no sound.
void comparison_add(Comparison* comparison, const char* path, const Curve* curve);

/// False, with errno set, if drawing or writing failed.
bool comparison_write_png(const Comparison* comparison, FILE* stream);
