// Saved state. Whatever is restored must be valid, and must survive being saved and restored.
#include "plugin/lv2/state.h"
#include "tests/fuzz/input.h"
#include "tests/support/saved_state.h"

#include <stdlib.h>
#include <string.h>

static void* values[MAX_SAVED_VALUES];
static size_t value_count;

/// Each value has a block of just its size.
static const void* retrieve_anything(LV2_State_Handle input, uint32_t key, size_t* size,
                                     uint32_t* type, uint32_t* flags) {
  (void)key;
  *size = input_byte(input) % 16;
  *type = input_byte(input);
  *flags = input_byte(input);
  void* const value = values[value_count++] = *size ? malloc(*size) : NULL;
  if (value) {
    input_take(input, value, *size);
  }
  return value;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static Link link;
  static ProjectData first;
  static ProjectData second;
  SavedState saved = {0};
  link.uris = *fuzz_uris();
  project_data_init(memset(&first, 0, sizeof first), &link, fuzz_map());
  project_data_init(memset(&second, 0, sizeof second), &link, fuzz_map());
  state_restore(&first, retrieve_anything, &(Input){data, size}, false);
  require(state_save(&first, saved_state_store, &saved) == LV2_STATE_SUCCESS);
  state_restore(&second, saved_state_retrieve, &saved, false);
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    require_valid(&VIEW_SETTINGS[setting].range, first.view[setting]);
    require(second.view[setting] == first.view[setting]);
  }
  require(!strcmp(first.name, second.name) && first.identity.id != second.identity.id);
  project_data_destroy(&first);
  project_data_destroy(&second);
  while (value_count) {
    free(values[--value_count]);
  }
  return 0;
}
