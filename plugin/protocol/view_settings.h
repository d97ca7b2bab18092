// The window's settings. The plugin keeps them, so that the host saves them with its project.
#pragma once

#include "plugin/protocol/range.h"

/// Raised only when a saved key changes its meaning; a new key needs no new version.
enum { VIEW_STATE_VERSION = 1 };

typedef enum {
  VIEW_MODE,
  VIEW_LOG_FREQUENCY,
  VIEW_FLOOR_DB,
  VIEW_CEILING_DB,
  VIEW_TILT_DB_PER_OCTAVE,
  VIEW_SECONDS,
  VIEW_LOW_HZ,
  VIEW_HIGH_HZ,
  VIEW_ROLL_SEMITONES,
  VIEW_LARGE_TUNER,
  VIEW_ALL_CONTROLS,
  VIEW_SETTING_COUNT,
} ViewSetting;

typedef enum {
  VIEW_MODE_MAGNITUDE,
  VIEW_MODE_SHARP,
  VIEW_MODE_PHASE,
  VIEW_MODE_PITCH,
  VIEW_MODE_AUTOCORRELATION,
} ViewMode;

typedef struct {
  const char* uri; ///< Its key, with an atom:Float value, in hs:View and in saved state
  Range range;
} ViewSettingInfo;

extern const ViewSettingInfo VIEW_SETTINGS[VIEW_SETTING_COUNT];
