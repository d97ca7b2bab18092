#include "cli/bundle.h"

#include "cli/report.h"
#include "install_paths.h"

#include <libgen.h>
#include <stdlib.h>

/// What the plugin logs about its back end is in hs:Status too, which the summary prints.
static void ignore_log(void* context, const char* text) {
  (void)context;
  (void)text;
}

Host* bundle_open(void) {
  // In the build folder, and in an installation that may have been staged or moved.
  static const char* const from_program[] = {"lv2/hopscope.lv2", BUNDLE_FROM_BINDIR};
  Host* host = NULL;
  char* const program = realpath("/proc/self/exe", NULL);
  const char* const folder = program ? dirname(program) : NULL;
  for (size_t i = 0; folder && !host && i < sizeof from_program / sizeof *from_program; ++i) {
    char* const path = formatted("%s/%s", folder, from_program[i]);
    host = host_new(path, ignore_log, NULL);
    free(path);
  }
  free(program);
  host = host ? host : host_new(BUNDLE_DIR, ignore_log, NULL);
  if (!host) {
    report(BUNDLE_DIR, "the Hopscope plugin is not there; install it again");
  }
  return host;
}
