#include "ui/model/exchange.h"

#include <lv2/atom/forge.h>

#include <math.h>

/// Longer than a message takes to the plugin and back, in any host.
static const double ROUND_TRIP_SECONDS = 1;

/// A message with room for a scalar under every view setting, at three words each.
typedef struct {
  LV2_Atom_Forge forge;
  LV2_Atom_Forge_Frame frame;
  uint64_t words[2 + 3 * VIEW_SETTING_COUNT];
} Draft;

static void draft_begin(Draft* draft, const Exchange* exchange, LV2_URID type) {
  lv2_atom_forge_init(&draft->forge, exchange->host.map);
  lv2_atom_forge_set_buffer(&draft->forge, (uint8_t*)draft->words, sizeof draft->words);
  lv2_atom_forge_object(&draft->forge, &draft->frame, 0, type);
}

static void draft_send(Draft* draft, const Exchange* exchange) {
  lv2_atom_forge_pop(&draft->forge, &draft->frame);
  exchange->host.write(exchange->host.controller, PORT_CONTROL, draft->forge.offset,
                       exchange->inbox.uris.atom_eventTransfer, draft->words);
}

static void send_subscription(Exchange* exchange, bool subscribed) {
  const Uris* const uris = &exchange->inbox.uris;
  Draft draft;
  draft_begin(&draft, exchange, subscribed ? uris->hs_Subscribe : uris->hs_Unsubscribe);
  lv2_atom_forge_key(&draft.forge, uris->hs_client);
  lv2_atom_forge_int(&draft.forge, exchange->client);
  draft_send(&draft, exchange);
  exchange->subscribed = subscribed;
}

void exchange_init(Exchange* exchange, const HostLink* host, int32_t client) {
  *exchange = (Exchange){.host = *host, .client = client};
  inbox_init(&exchange->inbox, host->map);
  for (int setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    exchange->shared_view[setting] = VIEW_SETTINGS[setting].range.fallback;
    exchange->settled_seconds[setting] = -INFINITY;
  }
}

/// Only what was edited goes out, so an early click cannot overwrite a project's other settings.
static void send_edits(Exchange* exchange, const Model* model, double now_seconds) {
  Draft draft;
  bool edited = false;
  for (int setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    if (model->view[setting] == exchange->shared_view[setting]) {
      continue;
    }
    if (!edited) {
      draft_begin(&draft, exchange, exchange->inbox.uris.hs_View);
      edited = true;
    }
    lv2_atom_forge_key(&draft.forge, exchange->inbox.view_keys[setting]);
    lv2_atom_forge_float(&draft.forge, model->view[setting]);
    exchange->shared_view[setting] = model->view[setting];
    exchange->settled_seconds[setting] = now_seconds + ROUND_TRIP_SECONDS;
  }
  if (edited) {
    draft_send(&draft, exchange);
  }
}

static void take_reports(Exchange* exchange, Model* model, double now_seconds) {
  for (int setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    float* const reported = &exchange->inbox.reported_view[setting];
    if (isfinite(*reported) && now_seconds >= exchange->settled_seconds[setting]) {
      model_set_view(model, (ViewSetting)setting, *reported);
      exchange->shared_view[setting] = model->view[setting];
    }
    *reported = NAN;
  }
}

void exchange_update(Exchange* exchange, Model* model, double now_seconds) {
  send_edits(exchange, model, now_seconds);
  take_reports(exchange, model, now_seconds);
  if (!exchange->subscribed || now_seconds >= exchange->renew_seconds) {
    send_subscription(exchange, true);
    exchange->renew_seconds = now_seconds + DISPLAY_RENEW_MS / 1000.0;
  }
}

void exchange_unsubscribe(Exchange* exchange) {
  if (exchange->subscribed) {
    send_subscription(exchange, false);
  }
}

void exchange_set_port(const Exchange* exchange, Model* model, Port port, float value) {
  const float before = model->ports[port];
  model_set_port(model, port, value);
  if (model->ports[port] != before) {
    exchange->host.write(exchange->host.controller, port, sizeof(float), 0, &model->ports[port]);
  }
}

void exchange_touch(const Exchange* exchange, Port port, bool grabbed) {
  if (exchange->host.touch) {
    exchange->host.touch->touch(exchange->host.touch->handle, port, grabbed);
  }
}
