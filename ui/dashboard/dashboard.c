// The dashboard's life, and its side towards the host.
#include "ui/dashboard/parts.h"

#include "plugin/protocol/name_parameter.h"
#include "ui/model/transport.h"

#include <stdlib.h>
#include <unistd.h>

Dashboard* dashboard_new(const HostLink* host, Plugin plugin, double scale) {
  Dashboard* const dashboard = calloc(1, sizeof *dashboard);
  if (!dashboard || !contents_init(&dashboard->contents, plugin)) {
    free(dashboard);
    return NULL;
  }
  dashboard->scale = scale;
  dashboard->blank = true;
  dashboard->updated_seconds = INFINITY;
  name_copy(dashboard->contents.model->window_title, host->title ? host->title : "");
  // The address tells windows apart within a process, and the process id across bridges.
  const uintptr_t id = ((uintptr_t)dashboard >> 4) ^ ((uintptr_t)getpid() << 12);
  messenger_init(&dashboard->messenger, host, (int32_t)(id & INT32_MAX));
  return dashboard;
}

static void leave_tab(Dashboard* dashboard) {
  const TabContext tab = dashboard_tab_context(dashboard, dashboard->tab);
  if (TABS[dashboard->tab]->leave) {
    TABS[dashboard->tab]->leave(&tab);
  }
  dashboard->popup.kind = POPUP_CLOSED;
  dashboard->spots[LAYER_TAB].count = 0;
  dashboard->pointer.held &= dashboard->held_layer == LAYER_FRAME;
  dashboard->blank = true;
}

void dashboard_follow_tab(Dashboard* dashboard) {
  const TabId shown = tab_shown(dashboard->contents.model);
  if (shown != dashboard->tab) {
    leave_tab(dashboard);
    dashboard->tab = shown;
  }
}

void dashboard_hide(Dashboard* dashboard) {
  dashboard_pointer(dashboard, (PointerEvent){POINTER_RELEASE, .x = dashboard->pointer.x,
                                              .y = dashboard->pointer.y});
  leave_tab(dashboard);
  messenger_unsubscribe(&dashboard->messenger, dashboard->contents.model);
  timeline_pause(&dashboard->contents.model->timeline, 0, PAUSE_CLOSED);
}

void dashboard_free(Dashboard* dashboard) {
  if (dashboard) {
    dashboard_hide(dashboard);
    contents_shelve(&dashboard->contents);
    free(dashboard);
  }
}

static void recall_once_known(Dashboard* dashboard) {
  if (!dashboard->recalled && dashboard->contents.model->instance_serial != MESSAGE_ABSENT) {
    dashboard->recalled = true;
    leave_tab(dashboard);
    contents_recall(&dashboard->contents);
  }
}

void dashboard_port_event(Dashboard* dashboard, uint32_t port, uint32_t size, uint32_t format,
                          const void* buffer) {
  Message message;
  const bool hidden = !dashboard->messenger.subscribed && dashboard->recalled;
  if ((!hidden || format == 0) &&
      messenger_receive(&dashboard->messenger, dashboard->contents.model, port, size, format,
                        buffer, &message)) {
    for (TabId id = 0; id < TAB_COUNT; ++id) {
      const TabContext tab = dashboard_tab_context(dashboard, id);
      if (TABS[id]->receive) {
        TABS[id]->receive(&tab, &message);
      }
    }
  }
  recall_once_known(dashboard);
}

void dashboard_invalidate(Dashboard* dashboard) {
  dashboard->blank = true;
}

/// The levels tell the status line the peak, and the transport when the input is silent.
static Subscription wanted_by_tabs(Dashboard* dashboard) {
  Subscription wanted = {.feeds = FEED_LEVELS};
  for (TabId id = 0; id < TAB_COUNT; ++id) {
    const TabContext tab = dashboard_tab_context(dashboard, id);
    if (TABS[id]->want) {
      TABS[id]->want(&tab, id == dashboard->tab, &wanted);
    }
  }
  return wanted;
}

void dashboard_update(Dashboard* dashboard, double now_seconds) {
  const double elapsed_seconds = fmax(now_seconds - dashboard->updated_seconds, 0);
  dashboard->updated_seconds = now_seconds;
  messenger_update(&dashboard->messenger, dashboard->contents.model, now_seconds);
  recall_once_known(dashboard);
  dashboard_follow_tab(dashboard);
  const Subscription wanted = wanted_by_tabs(dashboard);
  messenger_subscribe(&dashboard->messenger, dashboard->contents.model, &wanted);
  transport_advance(dashboard->contents.model, elapsed_seconds);
  const TabContext tab = dashboard_tab_context(dashboard, dashboard->tab);
  if (TABS[dashboard->tab]->advance) {
    dashboard->tab_unfinished |= TABS[dashboard->tab]->advance(&tab, elapsed_seconds);
  }
}
