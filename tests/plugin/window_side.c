#include "tests/plugin/window_side.h"

#include "tests/stand_in/clock.h"
#include "tests/support/draft.h"

LV2_URID urid(const char* uri) {
  const LV2_URID_Map* const map = host_urid_map(rig_host());
  return map->map(map->handle, uri);
}

void window_ask(Rig* rig, LV2_URID type, int32_t client) {
  Draft draft;
  draft_begin(&draft, host_urid_map(rig_host()), type);
  draft_int(&draft, rig->uris->hs_client, client);
  assert_true(hosted_send(rig->hosted, &draft.atom));
}

void window_set(Rig* rig, const char* key_uri, float value) {
  Draft draft;
  draft_begin(&draft, host_urid_map(rig_host()), rig->uris->hs_View);
  draft_float(&draft, urid(key_uri), value);
  assert_true(hosted_send(rig->hosted, &draft.atom));
}

float window_setting(const Rig* rig, const char* key_uri) {
  float value = 0;
  assert_true(message_float(rig_last(rig, rig->uris->hs_View), urid(key_uri), &value));
  return value;
}

static const char* status_text(const Rig* rig, LV2_URID key) {
  const char* const text = message_string(rig_last(rig, rig->uris->hs_Status), key);
  assert_non_null(text);
  return text;
}

const char* status_device(const Rig* rig) {
  return status_text(rig, rig->uris->hs_device);
}

const char* status_reason(const Rig* rig) {
  return status_text(rig, rig->uris->hs_reason);
}

void play_until_active(Rig* rig, BackendChoice backend) {
  enum { BLOCK = 32, PATIENT_NAPS = 100000 };
  const float* const noise = rig_noise(BLOCK, 0.1, 1);
  for (int naps = 0; rig_get(rig, PORT_ACTIVE_BACKEND) != (float)backend; ++naps) {
    assert_true(naps < PATIENT_NAPS);
    rig_play(rig, noise, noise, BLOCK);
    nap();
  }
  rig_play(rig, noise, noise, 1);
}
