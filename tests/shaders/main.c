// shader_probe compiles and runs the jobs' shaders for scripts/check-shaders.
#include "tests/shaders/probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USAGE "takes list, or statistics|races|races-at-least-limits FOLDER SHAPE..."

static void print_list(void) {
  for (uint32_t index = 0; index < JOB_SHAPE_COUNT; ++index) {
    const JobShape shape = job_shape_at(index);
    Pass passes[PASS_COUNT];
    if (job_shape_is_valid(shape) && kernels_plan(shape, passes)) {
      print_pass(shape, 0, &passes[0]);
      puts("}");
    }
  }
}

static Request read_request(int argc, char** argv) {
  if (argc < 4) {
    give_up(USAGE);
  }
  Request request = {.folder = argv[2]};
  for (int i = 3; i < argc; ++i) {
    const unsigned long index = strtoul(argv[i], NULL, 10);
    if (index >= JOB_SHAPE_COUNT || !job_shape_is_valid(job_shape_at((uint32_t)index))) {
      give_up("there is no such shape");
    }
    shape_set_add(&request.shapes, job_shape_at((uint32_t)index));
  }
  return request;
}

int main(int argc, char** argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  if (argc == 2 && !strcmp(argv[1], "list")) {
    print_list();
    return EXIT_SUCCESS;
  }
  const Request request = read_request(argc, argv);
  if (!strcmp(argv[1], "statistics")) {
    print_statistics(&request);
  } else if (!strcmp(argv[1], "races")) {
    print_races(&request, false);
  } else if (!strcmp(argv[1], "races-at-least-limits")) {
    print_races(&request, true);
  } else {
    give_up(USAGE);
  }
  return EXIT_SUCCESS;
}
