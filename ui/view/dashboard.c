#include "ui/view/dashboard.h"

#include "ui/draw/keyboard.h"
#include "ui/view/chrome.h"
#include "ui/view/lag_panel.h"
#include "ui/view/overlays.h"
#include "ui/view/spectrum_panel.h"
#include "ui/view/status_line.h"
#include "ui/view/tuner_panel.h"

#include <stdlib.h>
#include <unistd.h>

static const double METERS_SECONDS = 0.02; // Every other frame at 60 Hz, where only scrolling gains
static const double STATUS_SECONDS = 0.2;  // Figures that change faster cannot be read

Dashboard* dashboard_new(const HostLink* host, bool stereo, double scale) {
  Dashboard* const dashboard = malloc(sizeof *dashboard);
  Model* const model = model_new(stereo);
  if (!dashboard || !model) {
    free(dashboard);
    model_free(model);
    return NULL;
  }
  *dashboard = (Dashboard){.scene.model = model, .scale = scale, .blank = true};
  // The address tells windows apart within a process, and the process id across bridges.
  const uintptr_t client = ((uintptr_t)dashboard >> 4) ^ ((uintptr_t)getpid() << 12);
  exchange_init(&dashboard->exchange, host, (int32_t)(client & INT32_MAX));
  return dashboard;
}

void dashboard_free(Dashboard* dashboard) {
  if (dashboard) {
    dashboard_pointer(dashboard, (PointerEvent){.action = POINTER_RELEASE});
    exchange_unsubscribe(&dashboard->exchange);
    scroller_free(&dashboard->scroller);
    model_free(dashboard->scene.model);
    free(dashboard);
  }
}

void dashboard_port_event(Dashboard* dashboard, uint32_t port, uint32_t size, uint32_t format,
                          const void* buffer) {
  inbox_receive(&dashboard->exchange.inbox, dashboard->scene.model, port, size, format, buffer);
}

void dashboard_pointer(Dashboard* dashboard, PointerEvent event) {
  pointer_handle(&dashboard->pointer, &dashboard->scene, &dashboard->exchange, event);
  dashboard->pointer_moved = true;
}

void dashboard_invalidate(Dashboard* dashboard) {
  dashboard->blank = true;
}

static bool shows_readout(const Dashboard* dashboard) {
  const Pointer* const pointer = &dashboard->pointer;
  const Scene* const scene = &dashboard->scene;
  const TargetKind under = target_at(&scene->layout, scene->model, pointer->x, pointer->y).kind;
  return pointer->inside && (under == TARGET_PLOT || under == TARGET_SPECTRUM);
}

static void draw_plot(Dashboard* dashboard, const Painter* painter, const Plot* plot) {
  const Scene* const scene = &dashboard->scene;
  History* const history = &scene->model->history;
  scroller_update(&dashboard->scroller, plot, history->changed_seconds);
  history->changed_seconds = INFINITY;
  if (dashboard->scroller.image) {
    paint_image(painter, scene->layout.plot, dashboard->scroller.image);
  }
  overlay_draw_notes(painter, scene);
  if (shows_readout(dashboard)) {
    overlay_draw_readout(painter, scene, dashboard->pointer.x, dashboard->pointer.y);
  }
}

static void draw_meters(Dashboard* dashboard, const Painter* painter, const Plot* plot, bool all) {
  const Layout* const layout = &dashboard->scene.layout;
  const Model* const model = dashboard->scene.model;
  const TunerReading tuner = model_tuner(model);
  const int note = tuner.state == TUNER_SOUNDING ? tuner.note : NO_NOTE;
  if (all || note != dashboard->lit_note) {
    keyboard_draw(painter, layout->keyboard, &plot->frequency, plot->tuning_hz, note);
    dashboard->lit_note = note;
  }
  tuner_panel_draw(painter, layout->tuner, model);
  spectrum_panel_draw(painter, layout->spectrum, plot, &model->meter);
  if (shows_readout(dashboard)) {
    overlay_draw_hairline(painter, layout->spectrum, dashboard->pointer.y);
  }
  if (plot->mode == VIEW_MODE_AUTOCORRELATION) {
    lag_panel_draw(painter, layout, model);
  }
}

/// Whether the chrome has changed since this was last asked. The other parts lie on it.
static bool take_chrome_change(Dashboard* dashboard, const Plot* plot) {
  Model* const model = dashboard->scene.model;
  const Axis age = scene_age_axis(&dashboard->scene);
  const Target now = pointer_target(&dashboard->pointer, &dashboard->scene);
  const Target was = dashboard->hovered;
  const bool same_highlight = (now.kind == TARGET_BUTTON) == (was.kind == TARGET_BUTTON) &&
                              now.button == was.button && now.control == was.control &&
                              now.arrow == was.arrow;
  const bool changed = dashboard->blank || model->settings_changed || !same_highlight ||
                       !axis_equal(&age, &dashboard->age) ||
                       !axis_equal(&plot->frequency, &dashboard->scroller.drawn.frequency);
  dashboard->hovered = now;
  dashboard->age = age;
  dashboard->blank = model->settings_changed = false;
  return changed;
}

/// Whether to draw a part now that is drawn at most once in `period_seconds`, unless `forced`.
static bool is_due(Pace* pace, bool changed, bool forced, double period_seconds,
                   double now_seconds) {
  pace->stale = pace->stale || changed;
  if (!forced && !(pace->stale && now_seconds >= pace->drawn_seconds + period_seconds)) {
    return false;
  }
  *pace = (Pace){false, now_seconds};
  return true;
}

static bool draw_changes(Dashboard* dashboard, const Painter* painter, double now_seconds) {
  const Scene* const scene = &dashboard->scene;
  Model* const model = scene->model;
  const Plot plot = scene_plot(scene);
  const bool all = take_chrome_change(dashboard, &plot);
  const bool urgent = all || dashboard->pointer_moved;
  const bool moved = urgent || model->sound_changed || !scroller_shows(&dashboard->scroller, &plot);
  const bool meters = is_due(&dashboard->meters, moved, urgent, METERS_SECONDS, now_seconds);
  const bool status =
      is_due(&dashboard->status, model->status_changed, all, STATUS_SECONDS, now_seconds);
  dashboard->pointer_moved = model->sound_changed = model->status_changed = false;
  if (all) {
    chrome_draw(painter, scene, dashboard->hovered);
  }
  if (moved) {
    draw_plot(dashboard, painter, &plot);
  }
  if (meters) {
    draw_meters(dashboard, painter, &plot, all);
  }
  if (status) {
    status_line_draw(painter, scene->layout.status, model);
  }
  return moved || meters || status;
}

bool dashboard_update(Dashboard* dashboard, cairo_surface_t* image, double now_seconds) {
  Scene* const scene = &dashboard->scene;
  exchange_update(&dashboard->exchange, scene->model, now_seconds);
  scene->layout = layout_compute(scene->model, cairo_image_surface_get_width(image),
                                 cairo_image_surface_get_height(image), dashboard->scale);
  scene_advance(scene, fmax(now_seconds - dashboard->updated_seconds, 0));
  dashboard->updated_seconds = now_seconds;

  const Painter painter = {cairo_create(image), scene->layout.scale};
  const bool drew = draw_changes(dashboard, &painter, now_seconds);
  cairo_destroy(painter.cr);
  cairo_surface_flush(image);
  return drew;
}
