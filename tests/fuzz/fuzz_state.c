// Saved state. Whatever is restored must be valid, and must survive being saved and restored.
#include "plugin/lv2/view_state.h"
#include "tests/fuzz/input.h"
#include "tests/support/saved_state.h"

#include <stdlib.h>

static void* last_value;

/// Each value has a block of just its size.
static const void* retrieve_anything(LV2_State_Handle input, uint32_t key, size_t* size,
                                     uint32_t* type, uint32_t* flags) {
  (void)key;
  free(last_value);
  *size = input_byte(input) % 16;
  *type = input_byte(input);
  *flags = input_byte(input);
  last_value = *size ? malloc(*size) : NULL;
  if (last_value) {
    input_take(input, last_value, *size);
  }
  return last_value;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const Uris* const uris = fuzz_uris();
  ViewState first;
  ViewState second;
  SavedState saved = {0};
  view_state_init(&first, fuzz_map());
  view_state_init(&second, fuzz_map());
  view_state_restore(&first, uris, retrieve_anything, &(Input){data, size});
  require(view_state_save(&first, uris, saved_state_store, &saved) == LV2_STATE_SUCCESS);
  view_state_restore(&second, uris, saved_state_retrieve, &saved);
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    require_valid(&VIEW_SETTINGS[setting].range, first.values[setting]);
    require(second.values[setting] == first.values[setting]);
  }
  free(last_value);
  last_value = NULL;
  return 0;
}
