// The window's side of the exchange with the plugin, which docs/ports.md describes: it keeps up
// the subscription, writes ports, and keeps the view settings the same on both sides.
#pragma once

#include "ui/model/inbox.h"

#include <lv2/ui/ui.h>

/// What the host gave the UI. `touch` may be NULL.
typedef struct {
  LV2_URID_Map* map;
  LV2UI_Write_Function write;
  LV2UI_Controller controller;
  const LV2UI_Touch* touch;
} HostLink;

typedef struct {
  HostLink host;
  Inbox inbox;
  int32_t client;
  bool subscribed;
  double renew_seconds;
  float shared_view[VIEW_SETTING_COUNT];      ///< What the plugin is known or was told to hold
  double settled_seconds[VIEW_SETTING_COUNT]; ///< Until then its reports predate our last edit
} Exchange;

/// `client` must differ between windows on one plugin.
void exchange_init(Exchange* exchange, const HostLink* host, int32_t client);

/// Call it often, with any steady clock.
void exchange_update(Exchange* exchange, Model* model, double now_seconds);

/// Stops display messages until the next update.
void exchange_unsubscribe(Exchange* exchange);

/// Sets a control input in the model and in the plugin.
void exchange_set_port(const Exchange* exchange, Model* model, Port port, float value);

/// Tells the host that a gesture on a port begins or ends, so that automation yields to it.
void exchange_touch(const Exchange* exchange, Port port, bool grabbed);
