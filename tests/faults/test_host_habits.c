// Hosts that exit without cleaning up, that fork, and whose log blocks or calls back.
#include "tests/faults/trouble.h"
#include "tests/stand_in/clock.h"
#include "tests/stand_in/vulkan_faults.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_child_succeeds(void (*child)(void)) {
  const pid_t id = fork();
  if (!id) {
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    alarm(60);
    child();
    _exit(0);
  }
  int status = -1;
  waitpid(id, &status, 0);
  assert_int_equal(status, 0);
}

/// Stands for a static of the driver's, which is made after any handler of the plugin's.
static void destroy_driver(void) {
  const unsigned submits = vulkan_seen.submits;
  for (int naps = 0; naps < 600; ++naps) {
    nap();
  }
  // Not _exit(), in which a sanitiser would complain of the threads that this host abandons
  syscall(SYS_exit_group, vulkan_seen.submits != submits || vulkan_seen.instances_destroyed);
}

static void* exit_now(void* unused) {
  (void)unused;
  exit(1);
}

static void start_compiling(void) {
  vulkan_fault_set((VulkanFault){FAULT_SLEEP, "vkCreateComputePipelines", .seconds = 0.3});
  Rig* const rig = trouble_rig(true);
  rig_play(rig, rig_noise(1000, 0.1, 1), NULL, 1000);
  while (!vulkan_fault_victim()) {
    nap();
  }
  assert_int_equal(atexit(destroy_driver), 0);
}

static void exit_on_the_main_thread(void) {
  start_compiling();
  exit_now(NULL);
}

static void exit_on_another_thread(void) {
  start_compiling();
  clock_pass(0.15); // For the engine to go round
  pthread_t thread;
  pthread_create(&thread, NULL, exit_now, NULL);
  pthread_join(thread, NULL);
}

/// First, while the process has no threads to lose in a fork.
TEST(exit_waits_until_the_driver_is_left_alone) {
  assert_child_succeeds(exit_on_the_main_thread);
  assert_child_succeeds(exit_on_another_thread);
}

static Rig* inherited;

static void use_old_and_new_instances(void) {
  rig_run(inherited, rig_noise(300000, 0.1, 1), NULL, 300000);
  rig_free(inherited);
  Rig* const fresh = trouble_rig(false);
  assert_renders(fresh);
  assert_string_equal(status_reason(fresh), "Vulkan does not survive a fork");
  rig_free(fresh);
}

TEST(a_forked_child_passes_audio_through_old_instances_and_analyses_with_new) {
#ifdef __SANITIZE_THREAD__
  skip(); // The sanitiser allows no new thread in such a child
#endif
  inherited = trouble_rig(false);
  assert_renders(inherited);
  assert_child_succeeds(use_old_and_new_instances);
  assert_renders(inherited);
}

typedef struct {
  Host* host;
  atomic_bool is_called;
  atomic_bool may_return;
} AwkwardLog;

static Hosted* render_once(const Host* host) {
  Hosted* const hosted = hosted_new(host, &(HostedOptions){.channels = 1, .sample_rate = RIG_RATE});
  float sine[4096];
  for (size_t i = 0; i < COUNT_OF(sine); ++i) {
    sine[i] = sinf(0.1F * (float)i);
  }
  hosted_set(hosted, PORT_BACKEND, BACKEND_VULKAN);
  hosted_set(hosted, PORT_FREEWHEEL, 1);
  hosted_run(hosted, &(HostedBlock){{sine}, {sine}, COUNT_OF(sine)});
  assert_near(hosted_get(hosted, PORT_LEVEL), 0, 0.1);
  return hosted;
}

static void call_back_and_block(void* context, const char* text) {
  (void)text;
  AwkwardLog* const log = context;
  hosted_free(render_once(log->host));
  log->is_called = true;
  while (!log->may_return) {
    nap();
  }
}

TEST(a_log_may_call_back_and_then_block) {
  static AwkwardLog log;
  log.host = host_new(BUNDLE_PATH, call_back_and_block, &log);
  vulkan_fault_set(
      (VulkanFault){FAULT_RESULT, "vkCreateInstance", .result = VK_ERROR_INITIALIZATION_FAILED});
  Hosted* const first = render_once(log.host);
  while (!log.is_called) {
    nap();
  }
  Rig* const live = trouble_rig(true);
  play_until_active(live, BACKEND_CPU);
  hosted_free(first);
  rig_free(live);
  log.may_return = true;
  wait_until_nothing_is_held();
  host_free(log.host);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_VULKAN(exit_waits_until_the_driver_is_left_alone),
      ON_VULKAN(a_forked_child_passes_audio_through_old_instances_and_analyses_with_new),
      ON_VULKAN(a_log_may_call_back_and_then_block),
  };
  return cmocka_run_group_tests(tests, trouble_open, rig_close);
}
