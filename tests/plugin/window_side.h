// Plays a window's part in the exchange with a rig.
#pragma once

#include "tests/plugin/rig.h"

LV2_URID urid(const char* uri);

/// Queues an hs:Subscribe or an hs:Unsubscribe for the next run.
void window_ask(Rig* rig, LV2_URID type, int32_t client);

/// Queues an hs:View with one setting.
void window_set(Rig* rig, const char* key_uri, float value);

/// From the last hs:View.
float window_setting(const Rig* rig, const char* key_uri);

/// Of the last hs:Status.
const char* status_device(const Rig* rig);
const char* status_reason(const Rig* rig);

/// Plays live noise until `backend` has computed the newest result, and messages have caught up.
void play_until_active(Rig* rig, BackendChoice backend);
