// Holds a Vulkan device's answers to the CPU's before it is trusted with a shape of job.
#pragma once

#include "plugin/vulkan/backend.h"

/// Runs a prepared shape once on both. Returns NULL if they agree, or else why not, as a phrase.
const char* self_test(VulkanBackend* vulkan, JobShape shape, double timeout_seconds);
