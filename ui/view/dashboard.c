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

static const double STATUS_SECONDS = 0.2; // Figures that change faster cannot be read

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

static void draw_keyboard(Dashboard* dashboard, const Painter* painter, const Plot* plot,
                          bool forced) {
  const TunerReading tuner = model_tuner(dashboard->scene.model);
  const int note = tuner.state == TUNER_SOUNDING ? tuner.note : NO_NOTE;
  if (forced || note != dashboard->lit_note) {
    keyboard_draw(painter, dashboard->scene.layout.keyboard, &plot->frequency, plot->tuning_hz,
                  note);
    dashboard->lit_note = note;
  }
}

static void draw_sound(Dashboard* dashboard, const Painter* painter, const Plot* plot) {
  const Scene* const scene = &dashboard->scene;
  const Layout* const layout = &scene->layout;
  Model* const model = scene->model;
  scroller_update(&dashboard->scroller, plot, model->history.changed_seconds);
  model->history.changed_seconds = INFINITY;
  if (dashboard->scroller.image) {
    paint_image(painter, layout->plot, dashboard->scroller.image);
  }
  spectrum_panel_draw(painter, layout->spectrum, plot, &model->meter);
  tuner_panel_draw(painter, layout->tuner, model);
  if (plot->mode == VIEW_MODE_AUTOCORRELATION) {
    lag_panel_draw(painter, layout, model);
  }
  overlay_draw_notes(painter, scene);
  const Pointer* const pointer = &dashboard->pointer;
  const TargetKind under = target_at(layout, model, pointer->x, pointer->y).kind;
  if (pointer->inside && (under == TARGET_PLOT || under == TARGET_SPECTRUM)) {
    overlay_draw_readout(painter, scene, pointer->x, pointer->y);
  }
}

static bool same_highlight(Target a, Target b) {
  return (a.kind == TARGET_BUTTON) == (b.kind == TARGET_BUTTON) && a.button == b.button &&
         a.control == b.control && a.arrow == b.arrow;
}

static bool draw_changes(Dashboard* dashboard, const Painter* painter, double now_seconds) {
  const Scene* const scene = &dashboard->scene;
  Model* const model = scene->model;
  const Plot plot = scene_plot(scene);
  const Axis age = scene_age_axis(scene);
  const Target hovered = pointer_target(&dashboard->pointer, scene);
  const bool all = dashboard->blank || model->settings_changed ||
                   !same_highlight(hovered, dashboard->hovered) ||
                   !axis_equal(&age, &dashboard->age) ||
                   !axis_equal(&plot.frequency, &dashboard->scroller.drawn.frequency);
  const bool sound = all || model->sound_changed || dashboard->pointer_moved ||
                     !scroller_shows(&dashboard->scroller, &plot);
  const bool status =
      all || (model->status_changed && now_seconds >= dashboard->status_seconds + STATUS_SECONDS);
  if (all) {
    chrome_draw(painter, scene, hovered);
    dashboard->hovered = hovered;
    dashboard->age = age;
    dashboard->blank = model->settings_changed = false;
  }
  if (sound) {
    draw_keyboard(dashboard, painter, &plot, all);
    draw_sound(dashboard, painter, &plot);
    dashboard->pointer_moved = model->sound_changed = false;
  }
  if (status) {
    status_line_draw(painter, scene->layout.status, model);
    dashboard->status_seconds = now_seconds;
    model->status_changed = false;
  }
  return sound || status;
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
