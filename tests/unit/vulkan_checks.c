#include "tests/unit/vulkan_checks.h"

#include "tests/support/testing.h"
#include "tests/unit/job_checks.h"

VulkanBackend* working_vulkan_backend(void) {
  VulkanBackend* const backend = vulkan_backend_new();
  assert_non_null(backend);
  if (vulkan_backend_failure(backend)) {
    fail_msg("These tests need Vulkan, but %s", vulkan_backend_failure(backend));
  }
  return backend;
}

void assert_shape_is_right(VulkanBackend* backend, JobShape shape) {
  const Batch* const batch = batch_of_shape(shape);
  assert_true(vulkan_backend_prepare(backend, shape) && vulkan_backend_submit(backend, 0, batch));
  assert_results(batch, vulkan_backend_wait(backend, 0, PATIENT_SECONDS));
}
