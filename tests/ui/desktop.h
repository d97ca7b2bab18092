// A private X server, and the built window library loaded as a host loads it.
#pragma once

#include "tests/ui/feed.h"

#include <sys/types.h>

/// Starts Xvfb, points DISPLAY at it and returns its process. It ends with this one at the latest.
pid_t desktop_start(const char* size_and_depth, bool shared_memory);
void desktop_stop(pid_t server);

/// Runs a program, given as words that end with NULL, and fails the test unless it succeeds.
void run_program(const char* const* words);

typedef struct {
  const LV2UI_Descriptor* descriptor;
  LV2UI_Handle handle; ///< NULL if the window refused to open
  unsigned long window;
  const LV2UI_Idle_Interface* idle;
  const LV2UI_Show_Interface* show;
} LoadedUi;

/// Offers ui:parent unless `parent` is 0, and options unless `scale` is 0.
LoadedUi ui_open(Feed* feed, unsigned long parent, float scale);
void ui_close(const LoadedUi* ui);
