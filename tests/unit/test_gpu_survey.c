#include "plugin/vulkan/gpu_survey.h"
#include "tests/stand_in/drm_folder.h"
#include "tests/support/testing.h"

static const DrmGpu AMD_APU = {"0x1002", "0000:05:00.0", "1", "unknown", "active"};
static const DrmGpu AMD_CARD = {"0x1002", "0000:03:00.0", "1", "samsung", "active"};
static const DrmGpu DOZING_AMD = {"0x1002", "0000:03:00.0", "0", NULL, "suspending"};
static const DrmGpu INTEL_CARD = {"0x8086", "0000:03:00.0", "0", NULL, "active"};
static const DrmGpu IDLE_MALI = {.runtime_status = "suspended"};

static void assert_survey(const DrmGpu* first, const DrmGpu* second, GpuSurvey expected) {
  const GpuSurvey got = gpu_survey(drm_folder_of((const DrmGpu*[]){first, second, NULL}));
  assert_memory_equal(&got, &expected, sizeof got);
}

TEST(a_laptop_has_one_of_each_and_the_card_sleeps) {
  assert_survey(&INTEL_INTEGRATED, &SLEEPING_NVIDIA, (GpuSurvey){true, true, true});
  assert_survey(&DOZING_AMD, &AMD_APU, (GpuSurvey){true, true, true});
}

TEST(a_card_that_is_awake_is_no_sleeper) {
  assert_survey(&AMD_CARD, NULL, (GpuSurvey){.has_discrete = true});
  assert_survey(&INTEL_CARD, NULL, (GpuSurvey){.has_discrete = true});
}

TEST(an_integrated_gpu_is_cheap_to_wake) {
  assert_survey(&IDLE_MALI, NULL, (GpuSurvey){.has_integrated = true});
  assert_survey(&AMD_APU, NULL, (GpuSurvey){.has_integrated = true});
}

TEST(linux_may_show_none) {
  assert_survey(NULL, NULL, (GpuSurvey){0});
  assert_false(gpu_survey(BUILD_DIR "/no_such_folder").has_discrete);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_laptop_has_one_of_each_and_the_card_sleeps),
      cmocka_unit_test(a_card_that_is_awake_is_no_sleeper),
      cmocka_unit_test(an_integrated_gpu_is_cheap_to_wake),
      cmocka_unit_test(linux_may_show_none),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
