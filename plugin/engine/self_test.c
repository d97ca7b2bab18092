#include "plugin/engine/self_test.h"

#include "plugin/cpu/backend.h"
#include "plugin/dsp/pages.h"
#include "plugin/jobs/example.h"

/// An odd number, so that a workgroup with several teams has some to spare.
enum { JOB_COUNT = 3 };

static const char* compare(VulkanBackend* vulkan, CpuBackend* cpu, const Batch* batch,
                           double timeout_seconds) {
  vulkan_backend_submit(vulkan, 0, batch);
  const float* const expected = cpu_backend_run(cpu, batch);
  const float* const got = vulkan_backend_wait(vulkan, 0, timeout_seconds);
  if (!got) {
    return vulkan_backend_failure(vulkan);
  }
  return examples_agree(batch, got, expected)
             ? NULL
             : "the Vulkan driver gave wrong results in the self-test";
}

const char* self_test(VulkanBackend* vulkan, JobShape shape, double timeout_seconds) {
  Batch* const batch = pages_new(sizeof *batch);
  CpuBackend* const cpu = cpu_backend_new();
  const char* failure = "there was no memory for the Vulkan self-test";
  if (batch && cpu) {
    for (uint32_t variant = 0; variant < JOB_COUNT; ++variant) {
      batch_add_example(batch, shape, variant);
    }
    failure = compare(vulkan, cpu, batch, timeout_seconds);
  }
  cpu_backend_free(cpu);
  pages_free(batch, sizeof *batch);
  return failure;
}
