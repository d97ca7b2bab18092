// The Spectrogram tab's parts, and its readout as numbers.
#pragma once

#include "tests/ui/rig.h"
#include "ui/tabs/spectrogram/state.h"

static inline SpectrogramState* spectrogram_of(const Rig* rig) {
  return rig_state(rig, TAB_SPECTROGRAM);
}

static inline Chart* chart_of(const Rig* rig) {
  return &spectrogram_of(rig)->chart;
}

typedef struct {
  double age_seconds;
  double hz;
  double level_db; ///< NaN in a gap
} Reading;

/// For a host without a transport.
Reading read_at(Rig* rig, int x, int y);
