// What lasts for a test program or for one test: the host, the log, and who owns what.
#include "tests/plugin/rig.h"

#include "tests/stand_in/imports.h"
#include "tests/stand_in/vulkan.h"
#include "tests/support/signals.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIGNALS = 1024, ROOMY_NOTIFY_BYTES = 1 << 20 };

static Host* host;
static BackendChoice backend;
static Rig* rigs;
static float* signals[MAX_SIGNALS];
static size_t signal_count;
static char log_text[4096];
static atomic_uint log_lines;

static void add_to_log(void* context, const char* text) {
  (void)context;
  const size_t used = strlen(log_text);
  snprintf(&log_text[used], sizeof log_text - used, "%s", text);
  ++log_lines;
}

const char* rig_log(void) {
  return log_lines ? log_text : "";
}

unsigned rig_log_lines(void) {
  return log_lines;
}

int rig_open(void** state) {
  (void)state;
  vulkan_stand_in(PLUGIN_BINARY);
  host = host_new(BUNDLE_PATH, add_to_log, NULL);
  return !host;
}

int rig_close(void** state) {
  (void)state;
  host_free(host);
  return 0;
}

int rig_use_cpu(void** state) {
  (void)state;
  backend = BACKEND_CPU;
  return 0;
}

int rig_use_vulkan(void** state) {
  (void)state;
  backend = BACKEND_VULKAN;
  return 0;
}

int rig_end_test(void** state) {
  (void)state;
  while (rigs) {
    rig_free(rigs);
  }
  while (signal_count) {
    free(signals[--signal_count]);
  }
  log_text[0] = '\0';
  log_lines = 0;
  return !vulkan_reset();
}

Host* rig_host(void) {
  return host;
}

Rig* rig_try_new(RigOptions options) {
  const HostedOptions hosting = {
      .channels = options.stereo ? 2 : 1,
      .sample_rate = options.sample_rate > 0 ? options.sample_rate : RIG_RATE,
      .notify_bytes = options.notify_bytes ? options.notify_bytes : ROOMY_NOTIFY_BYTES,
      .no_features = options.no_features};
  Hosted* const hosted = hosted_new(host, &hosting);
  if (!hosted) {
    return NULL;
  }
  Rig* const rig = malloc(sizeof *rig);
  *rig = (Rig){.hosted = hosted,
               .uris = host_uris(host),
               .options = options,
               .block_length = 4096,
               .joiner = frame_joiner_new(),
               .next = rigs};
  rigs = rig;
  rig_set(rig, PORT_BACKEND, (float)backend);
  rig_set(rig, PORT_FREEWHEEL, options.live ? 0 : 1);
  return rig;
}

Rig* rig_new(RigOptions options) {
  Rig* const rig = rig_try_new(options);
  assert_non_null(rig);
  return rig;
}

void rig_free(Rig* rig) {
  Rig** link = &rigs;
  while (*link != rig) {
    link = &(*link)->next;
  }
  *link = rig->next;
  rig_forget(rig);
  hosted_free(rig->hosted);
  frame_joiner_free(rig->joiner);
  free(rig);
}

float* rig_silence(size_t count) {
  assert_true(signal_count < MAX_SIGNALS);
  return signals[signal_count++] = signal_new(count);
}

float* rig_sine(size_t count, double cycles_per_sample, double amplitude) {
  float* const samples = rig_silence(count);
  signal_add_sine(samples, count, cycles_per_sample, amplitude);
  return samples;
}

float* rig_noise(size_t count, double rms, uint64_t seed) {
  float* const samples = rig_silence(count);
  signal_add_noise(samples, count, rms, seed);
  return samples;
}
