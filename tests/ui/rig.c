#include "tests/ui/rig.h"

#include "tests/support/testing.h"

#include <stdlib.h>

static const double FRAME_SECONDS = 1.0 / 30;

static void count_touch(LV2UI_Feature_Handle handle, uint32_t port, bool grabbed) {
  ((Rig*)handle)->touches[port] += grabbed ? 1 : -1;
}

static void open_dashboard(Rig* rig, bool stereo, double scale) {
  const HostLink host = {host_urid_map(rig->feed->host), feed_write, rig->feed, &rig->touch};
  rig->dashboard = dashboard_new(&host, stereo, scale);
  assert_non_null(rig->dashboard);
  rig->model = rig->dashboard->scene.model;
  rig->layout = &rig->dashboard->scene.layout;
  rig_resize(rig, scaled(scale, DEFAULT_WIDTH), scaled(scale, DEFAULT_HEIGHT));
}

Rig* rig_new(unsigned channels, double sample_rate) {
  Rig* const rig = calloc(1, sizeof *rig);
  assert_non_null(rig);
  rig->feed = feed_new(channels, sample_rate);
  rig->touch = (LV2UI_Touch){rig, count_touch};
  open_dashboard(rig, channels == 2, 1);
  return rig;
}

void rig_free(Rig* rig) {
  dashboard_free(rig->dashboard);
  cairo_surface_destroy(rig->image);
  feed_free(rig->feed);
  free(rig);
}

void rig_reopen(Rig* rig, double scale) {
  const bool stereo = rig->model->stereo;
  dashboard_free(rig->dashboard);
  open_dashboard(rig, stereo, scale);
}

void rig_resize(Rig* rig, int width, int height) {
  cairo_surface_destroy(rig->image);
  rig->image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  dashboard_invalidate(rig->dashboard);
  assert_true(rig_update(rig));
}

bool rig_update(Rig* rig) {
  rig->seconds += FRAME_SECONDS;
  return dashboard_update(rig->dashboard, rig->image, rig->seconds);
}

static void deliver(void* window, uint32_t port, uint32_t size, uint32_t format,
                    const void* buffer) {
  Rig* const rig = window;
  if (!rig->losing || port != PORT_NOTIFY) {
    dashboard_port_event(rig->dashboard, port, size, format, buffer);
  }
}

unsigned rig_run(Rig* rig, Tone tone, double seconds) {
  return feed_run(rig->feed, tone, seconds, deliver, rig);
}

unsigned rig_play(Rig* rig, Tone tone, double seconds) {
  unsigned messages = 0;
  for (long frame = lround(seconds / FRAME_SECONDS); frame > 0; --frame) {
    messages += rig_run(rig, tone, FRAME_SECONDS);
    rig_update(rig);
  }
  return messages;
}

void rig_set_view(Rig* rig, ViewSetting setting, float value) {
  model_set_view(rig->model, setting, value);
  rig_update(rig);
}

void rig_point(Rig* rig, PointerAction action, double x, double y) {
  dashboard_pointer(rig->dashboard, (PointerEvent){action, (int)x, (int)y, false, rig->seconds});
  rig_update(rig);
}

void rig_click(Rig* rig, double x, double y) {
  rig_point(rig, POINTER_PRESS, x, y);
  rig_point(rig, POINTER_RELEASE, x, y);
}

void rig_drag(Rig* rig, double x, double y, int right_px, int down_px) {
  rig->seconds += 1; // Not the second half of a double click
  rig_point(rig, POINTER_PRESS, x, y);
  rig_point(rig, POINTER_MOVE, x + right_px, y + down_px);
  rig_point(rig, POINTER_RELEASE, x + right_px, y + down_px);
}
