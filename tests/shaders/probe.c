#include "tests/shaders/probe.h"

#include "plugin/jobs/job_type.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SPIRV_WORDS = 1 << 20 };

void give_up(const char* reason) {
  fprintf(stderr, "shader_probe: %s\n", reason);
  exit(EXIT_FAILURE);
}

void check_device(const Device* device) {
  if (!vulkan_ok(&device->vk)) {
    give_up(device->vk.failure);
  }
}

Kernel compile_pass(const Request* request, Device* device, const Kernels* kernels, Pass pass) {
  static uint32_t words[MAX_SPIRV_WORDS];
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s.spv", request->folder, pass.shader->name);
  FILE* const file = fopen(path, "rb");
  if (!file) {
    give_up("a shader is missing from the folder");
  }
  const Spirv code = {words, fread(words, 1, sizeof words, file)};
  fclose(file);
  pass.shader = &(Shader){pass.shader->name, code, code};
  Kernel kernel;
  kernels_compile_pass(device, kernels, &pass, &kernel);
  check_device(device);
  return kernel;
}

void print_pass(JobShape shape, uint32_t index, const Pass* pass) {
  printf("{\"shape\": %u, \"kind\": \"%s\", \"size\": %u, \"stereo\": %d, \"pass\": %u, "
         "\"shader\": \"%s\"",
         job_shape_index(shape), job_type(shape.kind)->name, shape.size, shape.stereo, index + 1,
         pass->shader->name);
}
