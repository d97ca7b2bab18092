// The Spectrogram tab's controls.
#pragma once

#include "ui/widgets/control.h"

bool shows_constant_q(const Model* model);

extern const Control* const SPECTROGRAM_CONTROLS[];
extern const Control* const SPECTROGRAM_MORE_CONTROLS[];
