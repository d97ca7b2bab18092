// What the stage of spectra has just delivered.
#pragma once

#include "plugin/stages/stage.h"

/// Frame `index` of the turn. Those who read this stage get all four planes.
FrameMessage spectra_frame(const StageContext* context, uint32_t index);
