// One instance of the plugin.
#pragma once

#include "plugin/engine/engine.h"
#include "plugin/lv2/controls.h"
#include "plugin/lv2/notify.h"
#include "plugin/lv2/subscribers.h"

#include <lv2/log/logger.h>

typedef struct {
  Plugin plugin;
  uint32_t channel_count;
  bool has_urids; ///< Without them the atom ports are left alone
  EngineClient* client;
  Link* link;

  const float* inputs[MAX_CHANNELS];
  float* outputs[MAX_CHANNELS];
  const LV2_Atom_Sequence* control_port;
  LV2_Atom_Sequence* notify_port;
  Controls controls;

  Audience audience;
  Settings settings; ///< As the engine was last told; all zeros before that
  Readings readings;
  uint32_t readings_version;
  uint32_t status_version;
  int64_t too_large_count; ///< Messages that were dropped on this side

  bool owes_status;
  bool owes_view;
  bool owes_state_changed;
  Subscribers subscribers;
  Notify notify;

  Status status;
  ViewState view;
  Uris uris;
  LV2_Log_Logger logger;
} Instance;

/// [audio-thread] Neither allocates, locks, waits or makes a system call, unless freewheeling.
void instance_activate(Instance* instance);
void instance_run(Instance* instance, uint32_t count);
