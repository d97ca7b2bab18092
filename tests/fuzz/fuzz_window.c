// What a host delivers to the window, which is then drawn.
#include "tests/fuzz/input.h"
#include "ui/dashboard/dashboard.h"

#include <stdlib.h>

static void ignore_write(LV2UI_Controller controller, uint32_t port, uint32_t size, uint32_t format,
                         const void* buffer) {
  (void)controller, (void)port, (void)size, (void)format, (void)buffer;
}

static void deliver(Dashboard* dashboard, Input* input) {
  const uint8_t port = input_byte(input);
  if (port >= 128) {
    float value = 0;
    input_take(input, &value, sizeof value);
    dashboard_port_event(dashboard, port - 128, sizeof value, 0, &value);
  } else {
    uint32_t size = 0;
    void* const message = input_message(input, &size);
    dashboard_port_event(dashboard, PORT_NOTIFY, size, fuzz_uris()->atom_eventTransfer, message);
    free(message);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static cairo_surface_t* image;
  image = image ? image
                : cairo_image_surface_create(CAIRO_FORMAT_RGB24, SMALLEST_WIDTH, SMALLEST_HEIGHT);
  fuzz_uris(); // So that URIDs are the same in every run
  Input input = {data, size};
  const uint8_t start = input_byte(&input);
  Dashboard* const dashboard = dashboard_new(&(HostLink){.map = fuzz_map(), .write = ignore_write},
                                             start & 1 ? PLUGIN_STEREO : PLUGIN_MONO, 0.5);
  model_set_view(dashboard->contents.model, VIEW_MODE, (float)(start / 2 % 8));
  model_set_view(dashboard->contents.model, VIEW_TAB, (float)(start / 16 % 8));
  while (input.size) {
    deliver(dashboard, &input);
  }
  dashboard_update(dashboard, 1);
  dashboard_draw(dashboard, image);
  const Model* const model = dashboard->contents.model;
  for (Port port = PORT_FFT_SIZE; port <= PORT_FREEWHEEL; ++port) {
    require_valid(&PORTS[port].range, model->ports[port]);
  }
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    require_valid(&VIEW_SETTINGS[setting].range, model->view[setting]);
  }
  dashboard_free(dashboard);
  return 0;
}
