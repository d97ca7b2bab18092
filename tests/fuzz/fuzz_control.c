// The plugin's `control` port.
#include "plugin/lv2/subscribers.h"
#include "tests/fuzz/input.h"

#include <lv2/atom/util.h>

#include <stdlib.h>

/// With a few events. The last is not padded, so the buffer ends where its stated size does.
static LV2_Atom_Sequence* new_sequence(Input* input) {
  LV2_Atom_Sequence* sequence = calloc(1, sizeof *sequence);
  uint32_t used = sizeof *sequence;
  for (int events = input_byte(input) % 4; events > 0; --events) {
    uint32_t size = 0;
    void* const message = input_message(input, &size);
    const uint32_t start = lv2_atom_pad_size(used) + (uint32_t)sizeof(int64_t);
    LV2_Atom_Sequence* const longer = memcpy(calloc(1, start + size), sequence, used);
    memcpy((char*)longer + start, message, size);
    used = start + size;
    free(message);
    free(sequence);
    sequence = longer;
  }
  sequence->atom = (LV2_Atom){used - (uint32_t)sizeof(LV2_Atom), fuzz_uris()->atom_Sequence};
  return sequence;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const Uris* const uris = fuzz_uris();
  Subscribers windows = {0};
  ViewState view;
  view_state_init(&view, fuzz_map());
  for (Input input = {data, size}; input.size;) {
    LV2_Atom_Sequence* const control = new_sequence(&input);
    subscribers_receive(&windows, &view, uris, control, 100);
    subscribers_age(&windows, input_byte(&input));
    free(control);
    require(windows.count <= MAX_SUBSCRIBERS);
  }
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    require_valid(&VIEW_SETTINGS[setting].range, view.values[setting]);
  }
  return 0;
}
