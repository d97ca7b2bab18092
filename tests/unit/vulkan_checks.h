// Runs batches on the Vulkan back end, and holds the results to the textbook.
#pragma once

#include "plugin/vulkan/backend.h"

/// Compiling on a busy machine may take long.
#define PATIENT_SECONDS 120.0

VulkanBackend* working_vulkan_backend(void);

/// Prepares the shape, and checks batch_of_shape().
void assert_shape_is_right(VulkanBackend* backend, JobShape shape);
