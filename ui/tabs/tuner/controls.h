// The Tuner tab's controls in the bottom rows.
#pragma once

#include "ui/widgets/control.h"

extern const Control* const TUNER_CONTROLS[];
extern const Control* const MORE_TUNER_CONTROLS[];
