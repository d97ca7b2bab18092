// The LV2 entry points.
#include "plugin/lv2/instance.h"

#include <lv2/core/lv2_util.h>

#include <stdlib.h>
#include <string.h>

static void log_warning(void* context, const char* line) {
  lv2_log_warning(context, "Hopscope: %s\n", line);
}

static LV2_Handle instantiate(const LV2_Descriptor* descriptor, double sample_rate,
                              const char* bundle_path, const LV2_Feature* const* features) {
  (void)bundle_path;
  LV2_URID_Map* const map = lv2_features_data(features, LV2_URID__map);
  LV2_Log_Logger logger;
  lv2_log_logger_init(&logger, map, lv2_features_data(features, LV2_LOG__log));
  if (!(sample_rate >= MIN_SAMPLE_RATE && sample_rate <= MAX_SAMPLE_RATE)) {
    lv2_log_error(&logger, "Hopscope: the sample rate, %g Hz, is outside %d to %d Hz\n",
                  sample_rate, MIN_SAMPLE_RATE, MAX_SAMPLE_RATE);
    return NULL;
  }
  Instance* const instance = calloc(1, sizeof *instance);
  if (instance) {
    instance->logger = logger;
    instance->plugin = plugin_of_uri(descriptor->URI);
    instance->channel_count = PLUGINS[instance->plugin].channel_count;
    instance->client =
        engine_join(sample_rate, instance->channel_count, log_warning, &instance->logger);
  }
  if (!instance || !instance->client) {
    lv2_log_error(&logger, "Hopscope: there is no memory or no thread for another instance\n");
    free(instance);
    return NULL;
  }
  instance->link = engine_link(instance->client);
  instance->readings = readings_at_rest(0);
  controls_init(&instance->controls);
  instance->has_urids = map;
  if (map) {
    uris_map(&instance->uris, map);
    view_state_init(&instance->view, map);
    notify_init(&instance->notify, &instance->uris, map, sample_rate);
  }
  return instance;
}

static void connect_port(LV2_Handle handle, uint32_t index, void* location) {
  Instance* const instance = handle;
  const Port port = port_at(instance->plugin, index);
  if (port == PORT_COUNT) {
    return;
  }
  switch (PORTS[port].kind) {
  case PORT_KIND_ATOM_IN:
    instance->control_port = location;
    break;
  case PORT_KIND_ATOM_OUT:
    instance->notify_port = location;
    break;
  case PORT_KIND_AUDIO_IN:
    instance->inputs[port == PORT_IN_R] = location;
    break;
  case PORT_KIND_AUDIO_OUT:
    instance->outputs[port == PORT_OUT_R] = location;
    break;
  default:
    controls_connect(&instance->controls, port, location);
  }
}

static void activate(LV2_Handle handle) {
  instance_activate(handle);
}

static void run(LV2_Handle handle, uint32_t count) {
  instance_run(handle, count);
}

static void cleanup(LV2_Handle handle) {
  Instance* const instance = handle;
  engine_leave(instance->client);
  free(instance);
}

static LV2_State_Status save(LV2_Handle handle, LV2_State_Store_Function store,
                             LV2_State_Handle state, uint32_t flags,
                             const LV2_Feature* const* features) {
  (void)flags;
  (void)features;
  const Instance* const instance = handle;
  return instance->has_urids ? view_state_save(&instance->view, &instance->uris, store, state)
                             : LV2_STATE_SUCCESS;
}

static LV2_State_Status restore(LV2_Handle handle, LV2_State_Retrieve_Function retrieve,
                                LV2_State_Handle state, uint32_t flags,
                                const LV2_Feature* const* features) {
  (void)flags;
  (void)features;
  Instance* const instance = handle;
  if (instance->has_urids) {
    view_state_restore(&instance->view, &instance->uris, retrieve, state);
    instance->owes_view = true;
  }
  return LV2_STATE_SUCCESS;
}

static const void* extension_data(const char* uri) {
  static const LV2_State_Interface state = {save, restore};
  return strcmp(uri, LV2_STATE__interface) ? NULL : &state;
}

LV2_SYMBOL_EXPORT const LV2_Descriptor* lv2_descriptor(uint32_t index) {
  static const LV2_Descriptor descriptors[] = {
      {HOPSCOPE_MONO_URI, instantiate, connect_port, activate, run, NULL, cleanup, extension_data},
      {HOPSCOPE_STEREO_URI, instantiate, connect_port, activate, run, NULL, cleanup,
       extension_data},
      {HOPSCOPE_NOTES_URI, instantiate, connect_port, activate, run, NULL, cleanup, extension_data},
  };
  return index < sizeof descriptors / sizeof *descriptors ? &descriptors[index] : NULL;
}
