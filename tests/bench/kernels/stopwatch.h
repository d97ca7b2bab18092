// Times what is recorded into the first lane of a Vulkan back end, by the device's own clock.
#pragma once

#include <vulkan/vulkan.h> // First, for the prototypes that the plugin does without

#include "plugin/vulkan/backend_parts.h"

typedef struct {
  VulkanBackend* backend;
  Device* device;
  Lane* lane;
  VkQueryPool stamps;
} Stopwatch;

/// Opens the device that HOPSCOPE_DEVICE names, or the best.
Stopwatch stopwatch_open(void);
void stopwatch_close(Stopwatch* watch);

/// Compiles what the batch needs.
void stopwatch_prepare(Stopwatch* watch, const Batch* batch);

/// Record into `watch->lane` between these three, and call each once.
void stopwatch_start(Stopwatch* watch);
void stopwatch_lap(Stopwatch* watch);

/// The seconds since the lap. A software device's clock also runs while other programs have the
/// core, so for one of those it is this process's CPU time from the submit to the fence.
double stopwatch_stop(Stopwatch* watch);

/// Runs a batch as the plugin does.
const float* stopwatch_run(Stopwatch* watch, const Batch* batch);
