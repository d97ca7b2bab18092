// Tells the plugin the song's time, as a host does.
#pragma once

#include "tests/ui/feed.h"

/// With `beats_per_minute` at 0, it holds only the frame and the speed.
typedef struct {
  int64_t frame;
  float speed;
  int64_t bar;
  float bar_beat, beats_per_bar, beats_per_minute;
} HostPosition;

/// A time:Position for the start of the next run.
void feed_send_position(Feed* feed, HostPosition position);

/// Qtractor's frame passes through a float. It gives the beats before the bar as time:barBeat, and
/// the whole beat within it, from 1, as time:beat.
void feed_send_position_as_qtractor(Feed* feed, HostPosition position);
