#include "plugin/lv2/view_state.h"

#include <math.h>
#include <string.h>

enum { STORED_FLAGS = LV2_STATE_IS_POD | LV2_STATE_IS_PORTABLE };

/// True if that changed it.
static bool set(ViewState* view, ViewSetting setting, float value) {
  const float valid = range_constrain(&VIEW_SETTINGS[setting].range, value);
  return atomic_exchange_explicit(&view->values[setting], valid, memory_order_relaxed) != valid;
}

void view_state_init(ViewState* view, const LV2_URID_Map* map) {
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    view->keys[setting] = map->map(map->handle, VIEW_SETTINGS[setting].uri);
    atomic_init(&view->values[setting], VIEW_SETTINGS[setting].range.fallback);
  }
}

bool view_state_apply(ViewState* view, const MessageReader* message) {
  bool changed = false;
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    float value = 0;
    if (message_float(message, view->keys[setting], &value) && isfinite(value)) {
      changed |= set(view, setting, value);
    }
  }
  return changed;
}

LV2_State_Status view_state_save(const ViewState* view, const Uris* uris,
                                 LV2_State_Store_Function store, LV2_State_Handle handle) {
  const int32_t version = VIEW_STATE_VERSION;
  LV2_State_Status status =
      store(handle, uris->hs_stateVersion, &version, sizeof version, uris->atom_Int, STORED_FLAGS);
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT && !status; ++setting) {
    const float value = atomic_load_explicit(&view->values[setting], memory_order_relaxed);
    status =
        store(handle, view->keys[setting], &value, sizeof value, uris->atom_Float, STORED_FLAGS);
  }
  return status;
}

/// Leaves the four bytes at `value` alone unless the key is there with this type.
static void retrieve_scalar(LV2_State_Retrieve_Function retrieve, LV2_State_Handle handle,
                            LV2_URID key, LV2_URID wanted_type, void* value) {
  size_t size = 0;
  uint32_t type = 0;
  uint32_t flags = 0;
  const void* const found = retrieve(handle, key, &size, &type, &flags);
  if (found && type == wanted_type && size == sizeof(int32_t)) {
    memcpy(value, found, size);
  }
}

void view_state_restore(ViewState* view, const Uris* uris, LV2_State_Retrieve_Function retrieve,
                        LV2_State_Handle handle) {
  int32_t version = 0;
  retrieve_scalar(retrieve, handle, uris->hs_stateVersion, uris->atom_Int, &version);
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    float value = NAN;
    if (version == VIEW_STATE_VERSION) {
      retrieve_scalar(retrieve, handle, view->keys[setting], uris->atom_Float, &value);
    }
    set(view, setting, isfinite(value) ? value : NAN);
  }
}
