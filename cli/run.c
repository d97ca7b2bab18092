#include "cli/run.h"

#include "cli/bundle.h"
#include "cli/keeper.h"
#include "cli/output/output_file.h"
#include "cli/paths.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/signals.h"
#include "cli/workers.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
  TaskContext tasks;
  Targets* targets;
  Workers* workers; ///< NULL if this process does the work
  Task task;
  size_t counts[OUTCOME_COUNT];
  bool has_printed;
} Run;

static void tell_count(const Run* run) {
  const size_t warned = run->counts[OUTCOME_WARNED];
  const size_t read = run->counts[OUTCOME_READ] + warned;
  report(NULL, "%zu file%s read, %zu with warnings, %zu failed", read, read == 1 ? "" : "s", warned,
         run->counts[OUTCOME_FAILED]);
}

static void take_result(TaskResult result, void* context) {
  Run* const run = context;
  progress_wipe();
  progress_count_file();
  fputs(result.reports, stderr);
  if (result.summary[0]) {
    const bool is_prose = run->tasks.options->summary == SUMMARY_TEXT;
    printf("%s%s", is_prose && run->has_printed ? "\n" : "", result.summary);
    run->has_printed = true;
  }
  ++run->counts[flush_standard_output() ? result.outcome : OUTCOME_FAILED];
  free(result.summary);
  free(result.reports);
}

static void do_input(const Input* input, void* context) {
  Run* const run = context;
  if (signals_were_interrupted()) {
    return;
  }
  task_prepare(&run->task, input, run->targets);
  if (run->workers) {
    workers_submit(run->workers, &run->task);
  } else {
    take_result(task_run(&run->task, &run->tasks), run);
  }
}

static bool has_pipe(const Options* options) {
  for (size_t i = 0; i < options->file_count; ++i) {
    struct stat status;
    if (is_standard_stream(options->files[i]) ||
        (stat(options->files[i], &status) == 0 && !S_ISREG(status.st_mode) &&
         !S_ISDIR(status.st_mode))) {
      return true;
    }
  }
  return false;
}

/// A pipe stays with this process, which gets the Ctrl-C that ends it.
static unsigned job_count(const Options* options) {
  cpu_set_t cores;
  if (!options->has_several || has_pipe(options) || targets_share_picture(options)) {
    return 1;
  }
  const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  return options->jobs ? options->jobs : count < MAX_WORKERS ? (unsigned)count : MAX_WORKERS;
}

static void do_inputs(Run* run) {
  const Options* const options = run->tasks.options;
  const unsigned jobs = job_count(options);
  if (jobs > 1) {
    run->workers = workers_new(jobs, &run->tasks, take_result, run);
    walk(options, do_input, run);
    workers_free(run->workers);
  } else {
    Hosted* const keeper = options->has_several ? keeper_new(run->tasks.host) : NULL;
    walk(options, do_input, run);
    hosted_free(keeper);
  }
  progress_wipe();
}

static bool do_inputs_into_picture(Run* run) {
  const Options* const options = run->tasks.options;
  OutputFile* const file = output_file_open(options->outputs[OUTPUT_PNG], false);
  if (!file) {
    return false;
  }
  run->tasks.shared = comparison_new(&options->picture, options->controls[PORT_TUNING]);
  do_inputs(run);
  const bool is_done =
      !(run->counts[OUTCOME_READ] || run->counts[OUTCOME_WARNED]) ||
      (output_file_check(file, comparison_write_png(run->tasks.shared, output_file_stream(file))) &&
       output_file_commit(file));
  comparison_free(run->tasks.shared);
  output_file_free(file);
  return is_done;
}

static bool run_with(Run* run) {
  const Options* const options = run->tasks.options;
  if (progress_is_seen()) {
    const InputTotal total = walk_total(options);
    progress_begin(total.file_count, total.bytes);
  }
  if (!targets_share_picture(options)) {
    do_inputs(run);
  } else if (!do_inputs_into_picture(run)) {
    return false;
  }
  const size_t* const counts = run->counts;
  const bool has_any = counts[OUTCOME_READ] || counts[OUTCOME_WARNED] || counts[OUTCOME_FAILED] ||
                       report(NULL, "no audio was found");
  if (options->has_several) {
    tell_count(run);
  }
  return has_any && !counts[OUTCOME_FAILED];
}

bool run_all(const Options* options) {
  Targets* const targets = targets_new(options);
  if (!targets) {
    return false;
  }
  Host* const host = bundle_open();
  Run* const run = or_exit(calloc(1, sizeof *run));
  run->tasks = (TaskContext){.options = options, .host = host};
  run->targets = targets;
  signals_guard();
  const bool is_done = host && run_with(run);
  free(run);
  host_free(host);
  targets_free(targets);
  signals_resume_interrupt();
  return is_done;
}
