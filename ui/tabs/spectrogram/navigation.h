// The frequencies and levels that the spectrogram shows, and the gestures that change them.
#pragma once

#include "ui/draw/axis.h"
#include "ui/model/model.h"
#include "ui/widgets/canvas.h"

Axis spectrogram_frequencies(const Model* model, int height);

/// `rows` is any area as high as the plot.
void navigate_frequency(Model* model, Rect rows, const Gesture* gesture);

/// On the colour bar: the wheel moves the floor, and a drag moves floor and ceiling together.
void navigate_levels(Model* model, const Gesture* gesture);
