#include "plugin/protocol/view_settings.h"

#include "plugin/protocol/uris.h"

// clang-format off
const ViewSettingInfo VIEW_SETTINGS[VIEW_SETTING_COUNT] = {
  [VIEW_MODE]               = {HOPSCOPE_PREFIX "viewMode",    {RANGE_INTEGER, 0, VIEW_MODE_AUTOCORRELATION, 0}},
  [VIEW_LOG_FREQUENCY]      = {HOPSCOPE_PREFIX "viewLog",     {RANGE_TOGGLE, 0, 1, 1}},
  [VIEW_FLOOR_DB]           = {HOPSCOPE_PREFIX "viewFloor",   {RANGE_CONTINUOUS, -150, -20, -100}},
  [VIEW_CEILING_DB]         = {HOPSCOPE_PREFIX "viewCeiling", {RANGE_CONTINUOUS, -80, 6, 0}},
  [VIEW_TILT_DB_PER_OCTAVE] = {HOPSCOPE_PREFIX "viewTilt",    {RANGE_CONTINUOUS, 0, 6, 0}},
  [VIEW_SECONDS]            = {HOPSCOPE_PREFIX "viewSeconds", {RANGE_CONTINUOUS, 1, 60, 8}},
  [VIEW_LOW_HZ]             = {HOPSCOPE_PREFIX "viewLow",     {RANGE_CONTINUOUS, 0, 384000, 25}},
  [VIEW_HIGH_HZ]            = {HOPSCOPE_PREFIX "viewHigh",    {RANGE_CONTINUOUS, 0, 384000, 20000}},
  [VIEW_ROLL_SEMITONES]     = {HOPSCOPE_PREFIX "viewRoll",    {RANGE_CONTINUOUS, 3, 72, 20}},
  [VIEW_LARGE_TUNER]        = {HOPSCOPE_PREFIX "viewTuner",   {RANGE_TOGGLE, 0, 1, 0}},
  [VIEW_ALL_CONTROLS]       = {HOPSCOPE_PREFIX "viewAll",     {RANGE_TOGGLE, 0, 1, 0}},
};
// clang-format on
