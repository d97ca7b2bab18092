#include "plugin/engine/herald.h"

#include "plugin/engine/thread.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define LOG_SECONDS 1.0

struct Herald {
  Thread thread;
  HostLogger log;
  void* context;
  atomic_bool is_too_late;
  char line[320];
};

static void announce(void* owner) {
  Herald* const herald = owner;
  if (!herald->is_too_late) {
    herald->log(herald->context, herald->line);
  }
}

Herald* herald_start(HostLogger log, void* context, const char* line) {
  static const ThreadRole role = {"hopscope-log", announce, free};
  Herald* const herald = calloc(1, sizeof *herald);
  if (!herald) {
    return NULL;
  }
  herald->log = log;
  herald->context = context;
  snprintf(herald->line, sizeof herald->line, "%s", line);
  return thread_start(&herald->thread, &role, herald) ? herald : NULL;
}

void herald_finish(Herald* herald) {
  if (herald) {
    thread_await(&herald->thread, LOG_SECONDS);
    herald->is_too_late = true;
    thread_finish(&herald->thread, 0);
  }
}
