// The controls that more than one tab shows.
#pragma once

#include "ui/widgets/control.h"

extern const Control CONTROL_SOURCE, CONTROL_BACKEND, CONTROL_RESOLUTION;
extern const Control CONTROL_TRACK_PITCH, CONTROL_PITCH_MIN, CONTROL_PITCH_MAX, CONTROL_GATE;
extern const Control CONTROL_TUNING, CONTROL_TIME_SPAN, CONTROL_SONG_TIME;
