// A whole file's columns and pitch in constant memory. Whenever the room runs out, neighbours are
// merged in pairs, keeping the strongest of each cell and the clearest pitch.
#pragma once

#include "cli/output/picture_style.h"
#include "cli/output/subject.h"
#include "ui/draw/series.h"

typedef struct Overview Overview;

/// Keeps at least one column for each pixel of the width. NULL if out of memory.
Overview* overview_new(const Subject* subject, const PictureStyle* style);
void overview_free(Overview* overview);

void overview_add_frame(Overview* overview, int64_t position, const SpectrumFrame* frame);
void overview_add_pitch(Overview* overview, int64_t position, float pitch_hz, float clarity);

/// What was added so far, in seconds from the plugin's position 0, and valid until the next change.
ColumnSeries overview_columns(Overview* overview);
PitchSeries overview_pitches(const Overview* overview);
