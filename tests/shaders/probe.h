// The parts of shader_probe. Each prints one line of JSON for each pass of the shapes it is given.
#pragma once

#include <vulkan/vulkan.h> // First, for the prototypes that the plugin does without

#include "plugin/vulkan/kernels.h"

typedef struct {
  const char* folder; ///< Holds NAME.spv for each shader, to be used in place of the built one
  ShapeSet shapes;
} Request;

/// What the driver's compiler says of each pipeline.
void print_statistics(const Request* request);

/// Runs shaders that log their use of shared memory, and looks for races in the logs.
void print_races(const Request* request, bool with_least_limits);

// For those two:

__attribute__((noreturn)) void give_up(const char* reason);
void check_device(const Device* device);

/// Compiles a pass from the request's folder.
Kernel compile_pass(const Request* request, Device* device, const Kernels* kernels, Pass pass);

/// Leaves the object open for more members.
void print_pass(JobShape shape, uint32_t index, const Pass* pass);
