// The LV2 UI: the library's one entry point. A host calls all of it from its UI thread.
#include "ui/x11/x_window.h"

#include <lv2/atom/atom.h>
#include <lv2/core/lv2_util.h>
#include <lv2/data-access/data-access.h>
#include <lv2/instance-access/instance-access.h>
#include <lv2/log/logger.h>
#include <lv2/options/options.h>

#include <stdlib.h>
#include <string.h>
#include <time.h>

/// A host that calls idle() faster than 60 Hz gets no more frames for it, and one that calls at
/// 60 Hz with some jitter loses none.
static const double SHORTEST_FRAME_SECONDS = 0.012;

typedef struct {
  XWindow* window;
  Dashboard* dashboard;
  bool hidden;
  bool open;
  double frame_seconds;
} Ui;

/// The value of an option of this type, or NULL.
static const LV2_Options_Option* find_option(const LV2_Feature* const* features, LV2_URID_Map* map,
                                             const char* key_uri, const char* type_uri) {
  const LV2_URID key = map->map(map->handle, key_uri);
  const LV2_URID type = map->map(map->handle, type_uri);
  const LV2_Options_Option* option = lv2_features_data(features, LV2_OPTIONS__options);
  for (; option && option->key; ++option) {
    if (option->key == key && option->type == type && option->value) {
      return option;
    }
  }
  return NULL;
}

static XWindow* open_window(const LV2_Feature* const* features, const HostLink* host) {
  const LV2_Options_Option* const scale =
      find_option(features, host->map, LV2_UI__scaleFactor, LV2_ATOM__Float);
  return x_window_open((uintptr_t)lv2_features_data(features, LV2_UI__parent),
                       scale && scale->size == sizeof(float) ? *(const float*)scale->value : 0,
                       host->title ? host->title : "Hopscope");
}

/// Fills in all that a host need not give.
static void add_optional_features(HostLink* host, const LV2_Feature* const* features) {
  const LV2_Options_Option* const title =
      find_option(features, host->map, LV2_UI__windowTitle, LV2_ATOM__String);
  const LV2_Extension_Data_Feature* const data = lv2_features_data(features, LV2_DATA_ACCESS_URI);
  host->touch = lv2_features_data(features, LV2_UI__touch);
  host->title = title ? title->value : NULL;
  host->instance = lv2_features_data(features, LV2_INSTANCE_ACCESS_URI);
  if (host->instance && data && data->data_access) {
    host->direct = data->data_access(HOPSCOPE_DIRECT_ACCESS_URI);
  }
}

static void cleanup(LV2UI_Handle handle) {
  Ui* const ui = handle;
  if (ui) {
    dashboard_free(ui->dashboard);
    x_window_close(ui->window);
    free(ui);
  }
}

static LV2UI_Handle refuse(Ui* ui, const LV2_Feature* const* features, const char* reason) {
  LV2_Log_Logger logger = {0};
  lv2_log_logger_init(&logger, lv2_features_data(features, LV2_URID__map),
                      lv2_features_data(features, LV2_LOG__log));
  lv2_log_error(&logger, "Hopscope cannot open its window: %s\n", reason);
  cleanup(ui);
  return NULL;
}

static LV2UI_Handle instantiate(const LV2UI_Descriptor* descriptor, const char* plugin_uri,
                                const char* bundle_path, LV2UI_Write_Function write,
                                LV2UI_Controller controller, LV2UI_Widget* widget,
                                const LV2_Feature* const* features) {
  (void)descriptor, (void)bundle_path;
  HostLink host = {lv2_features_data(features, LV2_URID__map), write, .controller = controller};
  const Plugin plugin = plugin_of_uri(plugin_uri);
  if (!host.map || !host.write) {
    return refuse(NULL, features, "the host must give urid:map and a way to write ports");
  }
  if (plugin == PLUGIN_COUNT) {
    return refuse(NULL, features, "it was asked to show another plugin");
  }
  add_optional_features(&host, features);
  Ui* const ui = calloc(1, sizeof *ui);
  if (!ui) {
    return refuse(ui, features, "out of memory");
  }
  ui->window = open_window(features, &host);
  if (!ui->window) {
    return refuse(ui, features, "there is no X display with true colour");
  }
  ui->dashboard = dashboard_new(&host, plugin, x_window_scale(ui->window));
  if (!ui->dashboard) {
    return refuse(ui, features, "out of memory");
  }
  ui->open = true;
  *widget = (LV2UI_Widget)x_window_id(ui->window); // NOLINT(performance-no-int-to-ptr): LV2's way
  return ui;
}

static void port_event(LV2UI_Handle handle, uint32_t port, uint32_t size, uint32_t format,
                       const void* buffer) {
  dashboard_port_event(((Ui*)handle)->dashboard, port, size, format, buffer);
}

static double monotonic_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int idle(LV2UI_Handle handle) {
  Ui* const ui = handle;
  const double now = monotonic_seconds();
  if (!ui->hidden && now >= ui->frame_seconds + SHORTEST_FRAME_SECONDS) {
    ui->frame_seconds = now;
    ui->open = x_window_update(ui->window, ui->dashboard, now);
  }
  if (!ui->open) {
    dashboard_hide(ui->dashboard);
  }
  return !ui->open;
}

static int show(LV2UI_Handle handle) {
  Ui* const ui = handle;
  x_window_set_visible(ui->window, true);
  ui->hidden = false;
  ui->open = true;
  return 0;
}

static int hide(LV2UI_Handle handle) {
  Ui* const ui = handle;
  x_window_set_visible(ui->window, false);
  dashboard_hide(ui->dashboard);
  ui->hidden = true;
  return 0;
}

static const void* extension_data(const char* uri) {
  static const LV2UI_Idle_Interface IDLE = {idle};
  static const LV2UI_Show_Interface SHOW = {show, hide};
  if (strcmp(uri, LV2_UI__idleInterface) == 0) {
    return &IDLE;
  }
  return strcmp(uri, LV2_UI__showInterface) == 0 ? &SHOW : NULL;
}

LV2_SYMBOL_EXPORT const LV2UI_Descriptor* lv2ui_descriptor(uint32_t index) {
  static const LV2UI_Descriptor DESCRIPTOR = {HOPSCOPE_UI_URI, instantiate, cleanup, port_event,
                                              extension_data};
  return index == 0 ? &DESCRIPTOR : NULL;
}
