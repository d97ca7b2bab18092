#include "plugin/protocol/view_settings.h"

#include "plugin/protocol/prefix.h"

#define ROW(id, key, label, kind, ...)                                                             \
  [id] = {HOPSCOPE_PREFIX key, label, {RANGE_##kind, __VA_ARGS__}},

const ViewSettingInfo VIEW_SETTINGS[VIEW_SETTING_COUNT] = {ALL_VIEW_SETTINGS(ROW)};
