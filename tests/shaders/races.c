// A race is two invocations of a workgroup on one word of shared memory between the same two
// barriers, with at least one of them writing. Lavapipe's results never show one.
#include "tests/shaders/probe.h"

#include "plugin/jobs/example.h"
#include "plugin/vulkan/backend_parts.h"

#include <stdio.h>
#include <string.h>

/// As in access_log.glsl.
enum { LOG_START = BATCH_MAX_RESULTS, LOG_LENGTH = 1 << 24 };
enum { LOG_END, LOG_READ, LOG_WRITE, LOG_BARRIER };
_Static_assert(LOG_START == 1 << 20, "access_log.glsl starts its rows after so many results");

enum { SHARED_WORDS = 1 << 14, MAX_GROUP_SIZE = 1024, SEVERAL = MAX_GROUP_SIZE + 1 };
#define PATIENCE_SECONDS 300.0

typedef struct {
  uint32_t accesses;
  uint32_t barriers;
  uint32_t racing_words;
  uint32_t skipped_barriers; ///< That only a part of a workgroup reached
} Findings;

typedef struct {
  uint16_t user; ///< One more than the invocation, 0 for none, or SEVERAL
  bool is_written;
} Word;

/// Follows one invocation to its next barrier or its end.
static const uint32_t* follow(const uint32_t* entry, uint16_t user, Word* words, Findings* found) {
  for (; *entry % 4 == LOG_READ || *entry % 4 == LOG_WRITE; ++entry, ++found->accesses) {
    const uint32_t first = *entry / 4 % SHARED_WORDS;
    for (uint32_t i = first; i < first + (*entry >> 16) && i < SHARED_WORDS; ++i) {
      words[i].user = !words[i].user || words[i].user == user ? user : SEVERAL;
      words[i].is_written |= *entry % 4 == LOG_WRITE;
    }
  }
  return entry;
}

static void examine_group(const uint32_t* rows, uint32_t row_length, uint32_t group_size,
                          Findings* found) {
  const uint32_t* next[MAX_GROUP_SIZE];
  for (uint32_t i = 0; i < group_size; ++i) {
    next[i] = &rows[i * row_length];
    if (next[i][row_length - 1]) {
      give_up("a shader's accesses to shared memory do not fit the log");
    }
  }
  for (uint32_t waiting = group_size; waiting;) {
    static Word words[SHARED_WORDS];
    memset(words, 0, sizeof words);
    waiting = 0;
    for (uint32_t i = 0; i < group_size; ++i) {
      next[i] = follow(next[i], (uint16_t)(i + 1), words, found);
      waiting += *next[i] != LOG_END;
      next[i] += *next[i] != LOG_END;
    }
    for (uint32_t i = 0; i < SHARED_WORDS; ++i) {
      found->racing_words += words[i].user == SEVERAL && words[i].is_written;
    }
    found->barriers += waiting > 0;
    found->skipped_barriers += waiting > 0 && waiting < group_size;
  }
}

/// The batch has one job. What earlier passes left in scratch is still there.
static Findings run_pass(VulkanBackend* backend, const Batch* batch, Kernel kernel) {
  uint32_t* const log = (uint32_t*)backend->lanes[0].results.mapped + LOG_START;
  memset(log, 0, LOG_LENGTH * sizeof *log);
  backend->kernels.of_shape[job_shape_index(batch->jobs[0].shape)][0] = kernel;
  vulkan_backend_submit(backend, 0, batch);
  vulkan_backend_wait(backend, 0, PATIENCE_SECONDS);
  check_device(&backend->device);

  const uint32_t row_length = LOG_LENGTH / (kernel.groups_in_job * kernel.group_size);
  Findings found = {0};
  for (uint32_t group = 0; group < kernel.groups_in_job; ++group) {
    examine_group(&log[group * kernel.group_size * row_length], row_length, kernel.group_size,
                  &found);
  }
  return found;
}

static void make_room_for_log(Device* device, Lane* lane) {
  buffer_destroy(device, &lane->results);
  buffer_create(device, &lane->results, BUFFER_READBACK,
                (LOG_START + LOG_LENGTH) * sizeof(uint32_t));
  check_device(device);
  if (!(lane->results.flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)) {
    give_up("the log needs coherent memory");
  }
  const VkWriteDescriptorSet write = {
      .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
      .dstSet = lane->descriptors,
      .dstBinding = BINDING_RESULTS,
      .descriptorCount = 1,
      .descriptorType = binding_type(BINDING_RESULTS),
      .pBufferInfo = &(VkDescriptorBufferInfo){lane->results.handle, 0, VK_WHOLE_SIZE}};
  device->vk.UpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
}

static void print_shape(const Request* request, VulkanBackend* backend, JobShape shape) {
  static Batch batch;
  batch.load = (BatchLoad){0};
  batch_add_example(&batch, shape, 0);
  Pass passes[PASS_COUNT];
  const uint32_t count = kernels_plan(shape, passes);
  for (uint32_t i = 0; i < count; ++i) {
    const Kernel kernel = compile_pass(request, &backend->device, &backend->kernels, passes[i]);
    const Findings found = run_pass(backend, &batch, kernel);
    backend->device.vk.DestroyPipeline(backend->device.handle, kernel.pipeline, NULL);
    print_pass(shape, i, &passes[i]);
    printf(", \"accesses\": %u, \"barriers\": %u, \"racing words\": %u, "
           "\"skipped barriers\": %u}\n",
           found.accesses, found.barriers, found.racing_words, found.skipped_barriers);
  }
}

void print_races(const Request* request, bool with_least_limits) {
  VulkanBackend* const backend = vulkan_backend_new();
  if (!backend) {
    give_up("out of memory");
  }
  check_device(&backend->device);
  make_room_for_log(&backend->device, &backend->lanes[0]);
  if (with_least_limits) {
    backend->device.properties.limits.maxComputeSharedMemorySize = 16384;
  }
  for (uint32_t index = shape_set_next(&request->shapes, 0); index < JOB_SHAPE_COUNT;
       index = shape_set_next(&request->shapes, index + 1)) {
    print_shape(request, backend, job_shape_at(index));
  }
}
