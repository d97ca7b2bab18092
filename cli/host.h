// A small LV2 host for the Hopscope bundle, which the command and the tests share.
#pragma once

#include "plugin/protocol/ports.h"
#include "plugin/protocol/uris.h"

#include <lilv/lilv.h>

#include <stdbool.h>

/// Takes each message of log:log, on whichever thread the plugin logs from.
typedef void (*HostLog)(void* context, const char* text);

typedef struct Host Host;

/// Loads the bundle in this folder and no other. Without `log`, plugins get no log:log.
/// NULL if the folder holds no Hopscope.
Host* host_new(const char* bundle_path, HostLog log, void* log_context);

/// After all its instances.
void host_free(Host* host);

LV2_URID_Map* host_urid_map(const Host* host);
const Uris* host_uris(const Host* host);
LilvWorld* host_world(const Host* host);

const LilvPlugin* host_plugin(const Host* host, Plugin plugin);

/// For lilv_plugin_instantiate().
const LV2_Feature* const* host_features(const Host* host);
