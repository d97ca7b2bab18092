// What a picture over time says of the song: its ruler, and marks for pauses and jumps.
#pragma once

#include "ui/draw/axis.h"
#include "ui/draw/paint.h"
#include "ui/model/model.h"

enum { MAX_SONG_TICKS = 64 };

typedef struct {
  size_t count;
  struct {
    int x; ///< From the left of the axis
    Label label;
  } items[MAX_SONG_TICKS];
} SongTicks;

/// Bars, beats or round seconds, wherever the host rolled. `time` is in the picture's seconds.
SongTicks song_ticks(const Model* model, const Axis* time, double spacing_px);

/// Below a picture: song time if the host rolled in it, and else the age of the sound, which is
/// `back_seconds` at the right.
void song_ruler_draw(const Painter* painter, Rect area, const Model* model, const Axis* time,
                     double back_seconds);

/// Over a picture: each pause with its cause, and a line at each start, locate and loop.
void song_marks_draw(const Painter* painter, Rect area, const Model* model, const Axis* time);

/// Says what a gap between two times is, if it is wide enough for the words.
void gap_label_draw(const Painter* painter, Rect area, const Axis* time, double from_seconds,
                    double to_seconds, const char* text);

/// "Bypassed", "Stopped" and so on; empty for PAUSE_NONE.
const char* pause_name(Pause pause);
