#include "plugin/cpu/backend.h"
#include "tests/support/testing.h"
#include "tests/unit/job_checks.h"

TEST(every_shape_and_taper_gives_the_textbook_sums) {
  CpuBackend* const backend = cpu_backend_new();
  for (uint32_t index = 0; index < JOB_SHAPE_COUNT; ++index) {
    if (job_shape_is_valid(job_shape_at(index))) {
      const Batch* const batch = batch_of_shape(job_shape_at(index));
      assert_results(batch, cpu_backend_run(backend, batch));
    }
  }
  cpu_backend_free(backend);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_shape_and_taper_gives_the_textbook_sums),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
