#include "cli/host.h"

#include "cli/urid_map.h"

#include <lv2/log/log.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Host {
  LilvWorld* world;
  const LilvPlugin* plugins[PLUGIN_COUNT];
  LV2_URID_Map* map;
  Uris uris;
  HostLog log;
  void* log_context;
  LV2_Log_Log log_interface;
  LV2_Feature map_feature;
  LV2_Feature log_feature;
  const LV2_Feature* features[3];
};

__attribute__((format(printf, 3, 0))) static int
log_vprintf(LV2_Log_Handle handle, LV2_URID type, const char* format, va_list arguments) {
  (void)type;
  const Host* const host = handle;
  char text[1024];
  const int length = vsnprintf(text, sizeof text, format, arguments);
  host->log(host->log_context, text);
  return length;
}

__attribute__((format(printf, 3, 4))) static int log_printf(LV2_Log_Handle handle, LV2_URID type,
                                                            const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = log_vprintf(handle, type, format, arguments);
  va_end(arguments);
  return length;
}

/// Looks for the manifest first, because lilv would complain on standard error.
static void load_bundle(LilvWorld* world, const char* bundle_path) {
  char* const folder = realpath(bundle_path, NULL);
  char* manifest = NULL;
  if (folder && asprintf(&manifest, "%s/manifest.ttl", folder) > 0) {
    if (access(manifest, R_OK) == 0) {
      manifest[strlen(folder) + 1] = '\0'; // A bundle's URI ends with a slash
      LilvNode* const uri = lilv_new_file_uri(world, NULL, manifest);
      lilv_world_load_bundle(world, uri);
      lilv_node_free(uri);
    }
    free(manifest);
  }
  free(folder);
}

static const LilvPlugin* find_plugin(LilvWorld* world, const char* uri) {
  LilvNode* const node = lilv_new_uri(world, uri);
  const LilvPlugin* const plugin = lilv_plugins_get_by_uri(lilv_world_get_all_plugins(world), node);
  lilv_node_free(node);
  return plugin;
}

Host* host_new(const char* bundle_path, HostLog log, void* log_context) {
  Host* const host = calloc(1, sizeof *host);
  if (!host) {
    return NULL;
  }
  host->world = lilv_world_new();
  host->map = urid_map_new();
  bool is_whole = host->world && host->map;
  if (is_whole) {
    load_bundle(host->world, bundle_path);
  }
  for (Plugin plugin = 0; is_whole && plugin < PLUGIN_COUNT; ++plugin) {
    host->plugins[plugin] = find_plugin(host->world, PLUGINS[plugin].uri);
    is_whole = host->plugins[plugin];
  }
  if (!is_whole) {
    host_free(host);
    return NULL;
  }
  uris_map(&host->uris, host->map);
  host->log = log;
  host->log_context = log_context;
  host->log_interface = (LV2_Log_Log){host, log_printf, log_vprintf};
  host->map_feature = (LV2_Feature){LV2_URID__map, host->map};
  host->log_feature = (LV2_Feature){LV2_LOG__log, &host->log_interface};
  host->features[0] = &host->map_feature;
  host->features[1] = log ? &host->log_feature : NULL;
  return host;
}

void host_free(Host* host) {
  if (host) {
    lilv_world_free(host->world);
    urid_map_free(host->map);
    free(host);
  }
}

LV2_URID_Map* host_urid_map(const Host* host) {
  return host->map;
}

const Uris* host_uris(const Host* host) {
  return &host->uris;
}

LilvWorld* host_world(const Host* host) {
  return host->world;
}

const LilvPlugin* host_plugin(const Host* host, Plugin plugin) {
  return host->plugins[plugin];
}

const LV2_Feature* const* host_features(const Host* host) {
  return host->features;
}
